package dev.vwip.schema;

import dev.vwip.io.BadInputException;

/** A schema's MAJOR.MINOR. The parts are numbers from 0 to 255, so 1.10 is newer than 1.9. */
public record Version(int major, int minor) implements Comparable<Version> {
    public Version {
        if (major < 0 || major > 255 || minor < 0 || minor > 255) {
            throw new BadInputException("each part of a version is a number from 0 to 255, not " + major + "." + minor);
        }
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
