package dev.vwip.wire;

import java.util.List;

/** The failure codes of a response. */
public final class Failure {
    public static final int NONE = 0;
    public static final int UNAUTHORIZED = 1;
    public static final int UNKNOWN_ID = 2;
    public static final int RESERVED_ID = 3;
    public static final int BANNED_ID = 4;
    public static final int UNSUPPORTED = 5;

    private static final List<String> NAMES =
            List.of("success", "unauthorized", "unknown id", "reserved id", "banned id", "unsupported");

    private Failure() {}

    public static String describe(int code) {
        return code >= 0 && code < NAMES.size() ? NAMES.get(code) : "failure " + code;
    }
}
