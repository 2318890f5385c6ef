package dev.vwip.blat.importer.fbx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.io.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;

/**
 * The binary form of FBX. A record is the offset of its end, the count and the size of its values, its name, its values
 * and its children. An end of 0 closes a list of records.
 */
final class FbxBinaryReader {
    private static final int VERSION_OFFSET = 23;
    private static final int FIRST_VERSION_WITH_LONG_OFFSETS = 7500;

    private final InputStream in;
    private final FbxRecords wanted;
    private long position;
    private boolean longOffsets;

    FbxBinaryReader(InputStream in, FbxRecords wanted) {
        this.in = in;
        this.wanted = wanted;
    }

    void read() throws IOException {
        try {
            skipTo(VERSION_OFFSET);
            longOffsets = bytes(4).getInt() >= FIRST_VERSION_WITH_LONG_OFFSETS;
            records("", Long.MAX_VALUE);
        } catch (EOFException | ZipException e) {
            throw new BadInputException("a record is cut short or corrupt", e);
        }
    }

    private void records(String parent, long limit) throws IOException {
        for (long end; position < limit && (end = offset()) != 0; skipTo(end)) {
            long count = offset();
            long size = offset();
            String path = parent + "/" + UTF_8.decode(bytes(Byte.toUnsignedInt(bytes(1).get())));
            if (wanted.paths().contains(path)) {
                long children = position + size;
                values(path, count);
                skipTo(children);
                records(path, end);
            }
        }
    }

    private void values(String path, long count) throws IOException {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < count && wanted.wantsMore(path, values); i++) {
            FbxRecords.require(i < FbxRecords.MOST_VALUES, "a record has too many values");
            int type = bytes(1).get();
            switch (type) {
                case 'L' -> values.add(Long.toString(bytes(8).getLong()));
                case 'I' -> values.add(Integer.toString(bytes(4).getInt()));
                case 'D' -> values.add(Double.toString(bytes(8).getDouble()));
                case 'F' -> values.add(Float.toString(bytes(4).getFloat()));
                case 'S' -> values.add(string());
                case 'd', 'f' -> wanted.visitor().accept(path + "/a", array(type == 'd' ? Double.BYTES : Float.BYTES));
                default -> throw new BadInputException("a value is of an unexpected type");
            }
        }
        wanted.visitor().accept(path, values);
    }

    /** What the text form calls {@code Class::name} is here the name, the bytes 0 and 1, and the class. */
    private String string() throws IOException {
        String text = UTF_8.decode(bytes(bytes(4).getInt())).toString();
        int mark = text.indexOf("\0\1");
        return mark < 0 ? text : text.substring(mark + 2) + "::" + text.substring(0, mark);
    }

    private List<String> array(int width) throws IOException {
        int count = bytes(4).getInt();
        FbxRecords.require(count >= 0 && count <= FbxRecords.MOST_VALUES, "a record has too many values");
        boolean deflated = bytes(4).getInt() != 0;
        InputStream stored = new ByteArrayInputStream(bytes(bytes(4).getInt()).array());
        try (InputStream plain = deflated ? new InflaterInputStream(stored) : stored) {
            ByteBuffer data = exactly(plain, count * width);
            return IntStream.range(0, count)
                    .mapToDouble(i -> width == Double.BYTES ? data.getDouble(i * width) : data.getFloat(i * width))
                    .mapToObj(Double::toString)
                    .toList();
        }
    }

    private long offset() throws IOException {
        return longOffsets ? bytes(8).getLong() : Integer.toUnsignedLong(bytes(4).getInt());
    }

    private void skipTo(long offset) throws IOException {
        FbxRecords.require(offset >= position, "a record overruns its end");
        in.skipNBytes(offset - position);
        position = offset;
    }

    private ByteBuffer bytes(int count) throws IOException {
        FbxRecords.require(count >= 0 && count <= FbxRecords.MOST_TEXT_BYTES, "a value is too long");
        position += count;
        return exactly(in, count);
    }

    private static ByteBuffer exactly(InputStream from, int count) throws IOException {
        byte[] bytes = new byte[count];
        IOUtils.readFully(from, bytes);
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
