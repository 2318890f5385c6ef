package dev.vwip.cli.common;

/** The exit statuses of every command. */
public final class Exit {
    public static final int OK = 0;
    /** Findings, bad data, or a failed threshold or expectation. */
    public static final int FINDINGS = 1;

    public static final int USAGE = 2;
    /** No such file, a port in use, no answer. */
    public static final int ENVIRONMENT = 3;

    public static final int BUG = 70;

    private Exit() {}
}
