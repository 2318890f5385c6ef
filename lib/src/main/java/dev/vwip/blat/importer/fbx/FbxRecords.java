package dev.vwip.blat.importer.fbx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.vwip.io.BadInputException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * A few chosen records of an FBX file, text or binary, which is streamed. A record is known by its path, such as
 * {@code /Objects/Model}. Its values are given as the text form has them, and an array's in a child named {@code a}.
 * A property, which is a record {@code P}, gives only its name unless that is chosen too, as in {@code .../P/Size}.
 *
 * @param paths the records to visit, which include the parent of each
 * @param visitor given a path and its values, in the file's order
 */
record FbxRecords(Set<String> paths, BiConsumer<String, List<String>> visitor) {
    /** No chosen record holds more than a matrix. */
    static final int MOST_VALUES = 16;
    /** Assimp keeps less than this of a name. */
    static final int MOST_TEXT_BYTES = 4096;

    private static final String MAGIC = "Kaydara FBX Binary";

    /** @throws BadInputException if the file is damaged */
    void read(InputStream source) throws IOException {
        InputStream in = new BufferedInputStream(source, 1 << 16);
        in.mark(MAGIC.length());
        boolean binary = new String(in.readNBytes(MAGIC.length()), ISO_8859_1).equals(MAGIC);
        in.reset();
        if (binary) {
            new FbxBinaryReader(in, this).read();
        } else {
            new FbxTextReader(in, this).read();
        }
    }

    /** Whether to read another value of a record, after those given. */
    boolean wantsMore(String path, List<String> values) {
        return paths.contains(path)
                && (values.isEmpty() || !path.endsWith("/P") || paths.contains(path + "/" + values.get(0)));
    }

    /** Writers differ on whether an id has a sign. */
    static long id(List<String> values, int index) {
        String id = value(values, index);
        return id.startsWith("-") ? Long.parseLong(id) : Long.parseUnsignedLong(id);
    }

    static String value(List<String> values, int index) {
        require(index < values.size(), "a record has too few values");
        return values.get(index);
    }

    static void require(boolean condition, String fault) {
        if (!condition) {
            throw new BadInputException(fault);
        }
    }
}
