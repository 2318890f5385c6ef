package dev.vwip.blat.importer.gltf;

import static dev.vwip.blat.importer.gltf.GltfDocument.damaged;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads an accessor of any kind as floats, and adds plain ones. Assimp takes the bytes of most for floats unasked. */
final class GltfAccessors {
    private static final int BYTE = 5120;
    private static final int UNSIGNED_BYTE = 5121;
    private static final int SHORT = 5122;
    private static final int UNSIGNED_SHORT = 5123;
    private static final int UNSIGNED_INT = 5125;
    private static final int FLOAT = 5126;
    private static final Map<String, Integer> WIDTHS = Map.of("SCALAR", 1, "VEC2", 2, "VEC3", 3, "VEC4", 4, "MAT4", 16);

    /** A float, its bytes, and their text twice over. */
    private static final int HEAP_BYTES_PER_NUMBER = 24;

    private final GltfDocument document;
    private final Map<Integer, Integer> plain = new HashMap<>();
    private long room = Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_NUMBER;

    GltfAccessors(GltfDocument document) {
        this.document = document;
    }

    int width(int index) {
        return WIDTHS.getOrDefault(document.at("accessors", index).path("type").asText(), 0);
    }

    boolean isFloat(int index) {
        return document.at("accessors", index).path("componentType").asInt() == FLOAT;
    }

    /** The index of an accessor with the same values, as floats that are all written out. */
    int plain(int index) {
        ObjectNode accessor = document.at("accessors", index);
        if (isFloat(index) && accessor.has("bufferView") && !accessor.has("sparse")) {
            return index;
        }
        return plain.computeIfAbsent(
                index,
                unused -> add(read(index, width(index)), accessor.path("type").asText()));
    }

    float[] read(int index, int width) {
        ObjectNode accessor = document.at("accessors", index);
        int count = accessor.path("count").asInt();
        if (width == 0 || width != width(index) || count <= 0) {
            throw damaged("accessor " + index + " is empty, or has the wrong type for its use");
        }
        requireRoom((long) count * width);
        float[] values = new float[count * width];
        if (accessor.has("bufferView")) {
            copy(accessor, accessor, IntStream.range(0, count).toArray(), width, values);
        }
        if (accessor.has("sparse")) {
            JsonNode sparse = accessor.get("sparse");
            copy(sparse.path("values"), accessor, places(sparse, count), width, values);
        }
        return values;
    }

    /** Returns the new accessor's index. */
    int add(float[] values, String type) {
        requireRoom(values.length);
        room -= values.length;
        byte[] bytes = new byte[Float.BYTES * values.length];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(values);
        return document.add(
                "accessors",
                document.json
                        .objectNode()
                        .put("bufferView", document.addView(bytes))
                        .put("componentType", FLOAT)
                        .put("type", type)
                        .put("count", values.length / WIDTHS.getOrDefault(type, 1)));
    }

    private void requireRoom(long numbers) {
        if (numbers > Math.min(room, Integer.MAX_VALUE / 8)) {
            throw damaged("it has more numbers to convert than the limit for this Java heap");
        }
    }

    private int[] places(JsonNode sparse, int count) {
        JsonNode indices = sparse.path("indices");
        int type = indices.path("componentType").asInt();
        int changed = sparse.path("count").asInt();
        ByteBuffer bytes = bytes(indices, (long) changed * size(type));
        int[] places = IntStream.range(0, changed)
                .map(i -> (int) number(bytes, i * size(type), type))
                .toArray();
        if (IntStream.of(places).anyMatch(place -> place < 0 || place >= count)) {
            throw damaged("a sparse accessor has an index past its end");
        }
        return places;
    }

    private void copy(JsonNode source, JsonNode accessor, int[] places, int width, float[] values) {
        int type = accessor.path("componentType").asInt();
        int element = width * size(type);
        JsonNode view = document.at("bufferViews", source.path("bufferView").asInt(-1));
        int stride = Math.max(element, view.path("byteStride").asInt());
        ByteBuffer bytes = bytes(source, (places.length - 1L) * stride + element);
        boolean normalised = accessor.path("normalized").asBoolean() && type != FLOAT;
        double largest = Math.scalb(1.0, 8 * size(type) - (type == BYTE || type == SHORT ? 1 : 0)) - 1;
        for (int i = 0; i < places.length; i++) {
            for (int part = 0; part < width; part++) {
                double value = number(bytes, i * stride + part * size(type), type);
                values[places[i] * width + part] = (float) (normalised ? Math.max(-1, value / largest) : value);
            }
        }
    }

    private ByteBuffer bytes(JsonNode source, long length) {
        return GltfDocument.slice(
                document.view(source.path("bufferView").asInt(-1)),
                source.path("byteOffset").asLong(),
                length);
    }

    private static int size(int type) {
        return switch (type) {
            case BYTE, UNSIGNED_BYTE -> 1;
            case SHORT, UNSIGNED_SHORT -> 2;
            case UNSIGNED_INT, FLOAT -> 4;
            default -> throw damaged("an accessor has the unknown component type " + type);
        };
    }

    private static double number(ByteBuffer bytes, int at, int type) {
        return switch (type) {
            case BYTE -> bytes.get(at);
            case UNSIGNED_BYTE -> Byte.toUnsignedInt(bytes.get(at));
            case SHORT -> bytes.getShort(at);
            case UNSIGNED_SHORT -> Short.toUnsignedInt(bytes.getShort(at));
            case UNSIGNED_INT -> (double) Integer.toUnsignedLong(bytes.getInt(at));
            default -> bytes.getFloat(at);
        };
    }
}
