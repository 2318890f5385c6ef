package dev.vwip.schema;

import dev.vwip.io.BadInputException;

/** A schema's MAJOR.MINOR. The parts are numbers from 0 to 255, so 1.10 is newer than 1.9. */
public record Version(int major, int minor) implements Comparable<Version> {
    public Version {
        if (major < 0 || major > 255 || minor < 0 || minor > 255) {
            throw new BadInputException("each part of a version is a number from 0 to 255, not " + major + "." + minor);
        }
    }

    static Version parse(String text) {
        int dot = text.indexOf('.');
        int major = dot < 0 ? -1 : Words.number(text.substring(0, dot));
        int minor = dot < 0 ? -1 : Words.number(text.substring(dot + 1));
        if (major < 0 || minor < 0) {
            throw new BadInputException(Words.quote(text) + " is not a version: write MAJOR.MINOR, such as 1.0");
        }
        return new Version(major, minor);
    }

    @Override
    public int compareTo(Version other) {
        return major != other.major ? major - other.major : minor - other.minor;
    }

    @Override
    public String toString() {
        return major + "." + minor;
    }
}
