package dev.vwip.blat.model;

import java.util.Optional;

/** The limits of BLAT and of its blobs. */
public final class BlatLimits {
    public static final long XML_BYTES = 1L << 30;
    /** A blob may expand to this many bytes, and {@link #EXPANSION_RATIO} more for each of its own. */
    static final long FREE_EXPANSION_BYTES = 64L << 20;

    static final int EXPANSION_RATIO = 1000;
    /** The XML parser holds a whole tag or comment in memory. */
    public static final int MARKUP_BYTES = 16 << 20;

    public static final int XML_DEPTH = 1000;
    public static final int XML_NAMES = 20_000;
    public static final int ATTRIBUTE_CHARS = 32 << 20;
    /** Elements other than lists of numbers. */
    public static final int PARTS = 200_000;

    public static final int NAME_CHARS = 256;
    public static final int NUMBER_CHARS = 128;
    /** Vertices or triangles in a mesh, or keys in a channel. Up to here a float holds an index exactly. */
    public static final int COUNT = 1 << 24;

    public static final int INFLUENCES = 16;
    public static final int SKIN_JOINTS = 1 << 16;
    public static final int FINDINGS = 100;
    /** Vertices and triangles in a pose, counting a mesh each time that it is drawn. */
    static final long DRAWN = 100_000_000;

    private BlatLimits() {}

    /** How many numbers a model in memory may have: they take a quarter of the heap. */
    public static long numbersInMemory() {
        return Runtime.getRuntime().maxMemory() / 16;
    }

    /** Says which limit so much XML from so much bzip2 is past, if any. */
    public static Optional<String> pastExpansion(long xmlBytes, long blobBytes) {
        if (xmlBytes > XML_BYTES) {
            return Optional.of("the XML is larger than the limit of " + (XML_BYTES >> 20) + " MiB");
        }
        if (xmlBytes > FREE_EXPANSION_BYTES + EXPANSION_RATIO * blobBytes) {
            return Optional.of("the blob expands past the limit of " + (FREE_EXPANSION_BYTES >> 20) + " MiB plus "
                    + EXPANSION_RATIO + " times its size");
        }
        return Optional.empty();
    }
}
