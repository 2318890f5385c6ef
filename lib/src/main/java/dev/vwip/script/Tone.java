package dev.vwip.script;

/** The kind of a line of output, by which a terminal may colour it. */
public enum Tone {
    /** What a command gives. */
    RESULT,
    /** The heading of a table. */
    HEADING,
    /** Something that a participant perceived. */
    EVENT,
    /** Something that a participant heard said. */
    CHAT,
    /** A failure that did not end the script. */
    PROBLEM
}
