package dev.vwip.wire;

import dev.vwip.io.BadInputException;

/** Bytes that are not MXP, or a value that does not fit its field. */
public final class WireException extends BadInputException {
    private final int offset;
    private final String field;
    private final String problem;

    public WireException(int offset, String field, String problem) {
        super(field + " at byte " + offset + ": " + problem);
        this.offset = offset;
        this.field = field;
        this.problem = problem;
    }

    /** Counted from the start of the datagram for a header, and of the message body for its fields. */
    public int offset() {
        return offset;
    }

    /** The path of JSON keys, such as {@code object.payload.data}. */
    public String field() {
        return field;
    }

    public String problem() {
        return problem;
    }

    public WireException within(String parent) {
        return new WireException(offset, field.isEmpty() ? parent : parent + "." + field, problem);
    }
}
