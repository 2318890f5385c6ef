package dev.vwip.diagnostic;

/**
 * One finding in a file.
 *
 * @param line counted from 1
 * @param column counted from 1
 * @param rule a stable, lower-case, hyphenated name
 * @param sourceLine the text of that line, or empty where it is not at hand
 */
public record Diagnostic(
        String file, int line, int column, Severity severity, String rule, String message, String sourceLine) {
    /** How much a finding matters. */
    public enum Severity {
        WARNING,
        ERROR
    }
}
