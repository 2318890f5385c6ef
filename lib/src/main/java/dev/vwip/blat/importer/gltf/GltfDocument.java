package dev.vwip.blat.importer.gltf;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import java.io.CharConversionException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/**
 * The JSON of a .gltf or .glb file, and its buffers. Assimp is given the JSON alone, so each buffer that is not in it
 * is named by an absolute path. For a .glb, that is the path of the file itself.
 */
final class GltfDocument {
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());
    private static final int GLB_MAGIC = 0x46546c67;
    private static final int GLB_JSON_AT = 20;
    private static final int CHUNK_HEADER_BYTES = 8;

    final ObjectNode json;
    private final List<ByteBuffer> buffers = new ArrayList<>();

    GltfDocument(Path file) throws IOException {
        ByteBuffer whole = mapped(file);
        boolean binary = whole.limit() >= GLB_JSON_AT && whole.getInt(0) == GLB_MAGIC;
        ByteBuffer text = binary ? slice(whole, GLB_JSON_AT, whole.getInt(12)) : whole;
        byte[] bytes = new byte[text.limit()];
        text.get(0, bytes);
        try {
            json = object(JSON.readTree(bytes), "its JSON");
        } catch (JacksonException e) {
            throw damaged(e.getOriginalMessage());
        } catch (CharConversionException e) {
            throw damaged("its JSON is not UTF-8 text");
        }
        if (isVersion2()) {
            for (ObjectNode buffer : all("buffers")) {
                buffers.add(locate(buffer, file));
            }
            if (binary
                    && !json.at("/buffers/0").isMissingNode()
                    && !at("buffers", 0).has("uri")) {
                pointIntoGlb(file, whole, GLB_JSON_AT + bytes.length + CHUNK_HEADER_BYTES);
            }
        }
    }

    boolean isVersion2() {
        return json.at("/asset/version").asText().startsWith("2");
    }

    /** The objects of a list, which may be absent. */
    static List<ObjectNode> all(JsonNode parent, String list) {
        return parent.path(list)
                .valueStream()
                .map(item -> object(item, "an item of " + list))
                .toList();
    }

    List<ObjectNode> all(String list) {
        return all(json, list);
    }

    ObjectNode at(String list, int index) {
        return object(json.path(list).path(index), "item " + index + " of " + list);
    }

    /** Returns the new item's index. */
    int add(String list, ObjectNode item) {
        if (json.hasNonNull(list) && !json.get(list).isArray()) {
            throw damaged(list + " is not a list");
        }
        return json.withArrayProperty(list).add(item).size() - 1;
    }

    ByteBuffer view(int index) {
        ObjectNode view = at("bufferViews", index);
        int buffer = view.path("buffer").asInt(-1);
        if (buffer < 0 || buffer >= buffers.size()) {
            throw damaged("a view has no buffer");
        }
        return slice(
                buffers.get(buffer),
                view.path("byteOffset").asLong(),
                view.path("byteLength").asLong());
    }

    /** Returns the index of a new view of these bytes. */
    int addView(byte[] bytes) {
        String uri =
                "data:application/octet-stream;base64," + Base64.getEncoder().encodeToString(bytes);
        int buffer = add("buffers", json.objectNode().put("uri", uri).put("byteLength", bytes.length));
        buffers.add(ByteBuffer.wrap(bytes));
        return add("bufferViews", json.objectNode().put("buffer", buffer).put("byteLength", bytes.length));
    }

    byte[] bytes() throws IOException {
        return JSON.writeValueAsBytes(json);
    }

    static ByteBuffer slice(ByteBuffer bytes, long start, long length) {
        if (start < 0 || length < 0 || start > bytes.limit() || length > bytes.limit() - start) {
            throw damaged("it refers to bytes past the end of its data");
        }
        return bytes.slice((int) start, (int) length).order(ByteOrder.LITTLE_ENDIAN);
    }

    static BadInputException damaged(String how) {
        return new BadInputException("cannot be imported: " + how);
    }

    static ObjectNode object(JsonNode value, String what) {
        if (value instanceof ObjectNode object) {
            return object;
        }
        throw damaged(what + " is missing, or is not an object");
    }

    private static ByteBuffer locate(ObjectNode buffer, Path model) throws IOException {
        String uri = buffer.path("uri").asText();
        if (uri.isEmpty()) {
            return ByteBuffer.allocate(0);
        }
        try {
            if (uri.startsWith("data:")) {
                return ByteBuffer.wrap(Base64.getMimeDecoder().decode(uri.substring(uri.indexOf(',') + 1)));
            }
            // A per cent sign that starts no escape stands for itself, as some exporters write it.
            String escaped = uri.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
            Path file = model.toAbsolutePath().resolveSibling(URLDecoder.decode(escaped, UTF_8));
            if (!Files.isRegularFile(file)) {
                throw damaged("its buffer " + Excerpt.quoted(uri) + " is not there");
            }
            buffer.put("uri", file.toString());
            return mapped(file);
        } catch (IllegalArgumentException e) {
            throw damaged("a buffer's URI cannot be read: " + Excerpt.quoted(uri));
        }
    }

    private void pointIntoGlb(Path file, ByteBuffer whole, int start) {
        at("buffers", 0).put("uri", file.toAbsolutePath().toString()).put("byteLength", whole.limit());
        buffers.set(0, whole);
        for (ObjectNode view : all("bufferViews")) {
            if (view.path("buffer").asInt(-1) == 0) {
                view.put("byteOffset", view.path("byteOffset").asLong() + start);
            }
        }
    }

    private static ByteBuffer mapped(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            if (channel.size() > Integer.MAX_VALUE) {
                throw damaged(file.getFileName() + " is past the limit of 2 GiB");
            }
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()).order(ByteOrder.LITTLE_ENDIAN);
        }
    }
}
