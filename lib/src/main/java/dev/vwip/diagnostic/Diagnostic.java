package dev.vwip.diagnostic;

/**
 * One finding in a file. Findings sort by file, place, rule and message.
 *
 * @param line counted from 1
 * @param column counted from 1, in UTF-16 units
 * @param rule a stable, lower-case, hyphenated name
 * @param sourceLine the text of that line, or empty where it is not at hand
 */
public record Diagnostic(
        String file, int line, int column, Severity severity, String rule, String message, String sourceLine)
        implements Comparable<Diagnostic> {
    /** How much a finding matters. */
    public enum Severity {
        WARNING,
        ERROR;

        String label() {
            return this == ERROR ? "error" : "warning";
        }
    }

    @Override
    public int compareTo(Diagnostic other) {
        int order = file.compareTo(other.file);
        order = order != 0 ? order : Integer.compare(line, other.line);
        order = order != 0 ? order : Integer.compare(column, other.column);
        order = order != 0 ? order : rule.compareTo(other.rule);
        return order != 0 ? order : message.compareTo(other.message);
    }

    /** The finding on one line, as compilers print it. The text is not escaped. */
    @Override
    public String toString() {
        return place() + ": " + severity.label() + ": " + message + " [" + rule + "]";
    }

    String place() {
        return file + ":" + line + ":" + column;
    }
}
