package dev.vwip.transport.session;

/** How a guaranteed message waits for others. 0.5 has no order of its own, so the sender holds messages back. */
public enum Order {
    /** After the earlier messages of its lane. */
    LANE,
    /** As {@link #LANE}, but a newer state makes it needless: see {@link Session#dropReplaceable}. */
    REPLACEABLE,
    /** Before every later message. */
    FIRST,
    /** After every earlier message. */
    LAST
}
