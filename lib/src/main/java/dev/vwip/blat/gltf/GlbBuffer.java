package dev.vwip.blat.gltf;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** The binary chunk of a GLB file, and the buffer views and accessors that describe it. */
final class GlbBuffer {
    static final int VERTICES = 34962;
    static final int INDICES = 34963;
    static final int OTHER = 0;

    private static final int UNSIGNED_SHORT = 5123;
    private static final int UNSIGNED_INT = 5125;
    private static final int FLOAT = 5126;

    private final ObjectNode gltf;
    private final List<byte[]> views = new ArrayList<>();
    private long size;

    GlbBuffer(ObjectNode gltf) {
        this.gltf = gltf;
    }

    /** Returns the index of a new accessor. */
    int floats(float[] values, int width, int target) {
        byte[] backing = new byte[4 * values.length];
        ByteBuffer bytes = ByteBuffer.wrap(backing).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        return accessor(view(backing, target), FLOAT, values.length, width);
    }

    /** glTF wants the range of positions and of key times. */
    int boundedFloats(float[] values, int width, int target) {
        int index = floats(values, width, target);
        ObjectNode accessor = (ObjectNode) gltf.get("accessors").get(index);
        for (int part = 0; part < width; part++) {
            DoubleSummaryStatistics range = IntStream.iterate(part, i -> i < values.length, i -> i + width)
                    .mapToDouble(i -> values[i])
                    .summaryStatistics();
            accessor.withArrayProperty("min").add(range.getMin());
            accessor.withArrayProperty("max").add(range.getMax());
        }
        return index;
    }

    int integers(int[] values, int width, int target, boolean wide) {
        byte[] backing = new byte[(wide ? 4 : 2) * values.length];
        ByteBuffer bytes = ByteBuffer.wrap(backing).order(ByteOrder.LITTLE_ENDIAN);
        if (wide) {
            bytes.asIntBuffer().put(values);
        } else {
            Arrays.stream(values).forEach(value -> bytes.putShort((short) value));
        }
        return accessor(view(backing, target), wide ? UNSIGNED_INT : UNSIGNED_SHORT, values.length, width);
    }

    /** Returns the index of a new buffer view. */
    int view(byte[] bytes, int target) {
        ObjectNode view = gltf.withArrayProperty("bufferViews")
                .addObject()
                .put("buffer", 0)
                .put("byteOffset", size)
                .put("byteLength", bytes.length);
        if (target != OTHER) {
            view.put("target", target);
        }
        views.add(bytes);
        size += bytes.length + padding(bytes.length);
        if (size > Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 3)) {
            throw new BadInputException("the glTF would be larger than the limit of 2 GiB or a third of Java's heap");
        }
        return views.size() - 1;
    }

    private int accessor(int view, int componentType, int numbers, int width) {
        ArrayNode accessors = gltf.withArrayProperty("accessors");
        accessors
                .addObject()
                .put("bufferView", view)
                .put("componentType", componentType)
                .put("count", numbers / width)
                .put("type", width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + width);
        return accessors.size() - 1;
    }

    /** Writes the whole file: header, JSON chunk and binary chunk. */
    void write(OutputStream out) throws IOException {
        if (size > 0) {
            gltf.putArray("buffers").addObject().put("byteLength", size);
        }
        byte[] json = new ObjectMapper().writeValueAsBytes(gltf);
        int jsonSize = json.length + padding(json.length);
        int total = (int) (20 + jsonSize + (size > 0 ? 8 + size : 0));
        out.write(allocate(20)
                .put("glTF".getBytes(UTF_8))
                .putInt(2)
                .putInt(total)
                .putInt(jsonSize)
                .put("JSON".getBytes(UTF_8))
                .array());
        out.write(json);
        out.write(" ".repeat(padding(json.length)).getBytes(UTF_8));
        if (size > 0) {
            out.write(
                    allocate(8).putInt((int) size).put("BIN\0".getBytes(UTF_8)).array());
        }
        for (byte[] view : views) {
            out.write(view);
            out.write(new byte[padding(view.length)]);
        }
    }

    private static int padding(int length) {
        return -length & 3;
    }

    private static ByteBuffer allocate(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
