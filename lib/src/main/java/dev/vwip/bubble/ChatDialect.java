package dev.vwip.bubble;

/** The form in which a peer without the extension is sent chat. */
public enum ChatDialect {
    /** The form of its own last chat. Before that, GPB if one of its objects has a GPB payload, and otherwise as sent. */
    AUTO,
    /** As the speaker sent it. */
    AS_SENT,
    /** UTF-8. */
    TEXT,
    /** Protocol Buffers with the words in field 1, which is all that the reference's viewer reads. */
    GPB
}
