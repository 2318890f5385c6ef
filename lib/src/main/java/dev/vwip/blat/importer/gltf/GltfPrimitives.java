package dev.vwip.blat.importer.gltf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.blat.model.PackedVectors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Gives a primitive the vertices that a glTF viewer would draw: plain floats, with the colour texture's coordinates. */
final class GltfPrimitives {
    static final String DRACO = "KHR_draco_mesh_compression";
    static final String TRANSFORM = "KHR_texture_transform";

    private static final String FIRST_SET = "TEXCOORD_0";
    private static final String COLOURS = "COLOR_0";
    private static final int REPEAT = 10497;
    private static final int NEAREST = 9728;

    private final GltfDocument document;
    private final GltfAccessors accessors;
    private final ImportWarnings warnings;
    /** Many primitives may share their vertices, so each new accessor is kept by what it was made from. */
    private final Map<List<Object>, Integer> made = new HashMap<>();

    GltfPrimitives(GltfDocument document, GltfAccessors accessors, ImportWarnings warnings) {
        this.document = document;
        this.accessors = accessors;
        this.warnings = warnings;
    }

    void mend(ObjectNode primitive) {
        ObjectNode attributes = GltfDocument.object(primitive.path("attributes"), "a primitive's attributes");
        JsonNode material = primitive.has("material")
                ? document.at("materials", primitive.get("material").asInt(-1))
                : MissingNode.getInstance();
        JsonNode texture = material.at("/pbrMetallicRoughness/baseColorTexture");
        List<String> names = attributes.propertyStream().map(Map.Entry::getKey).toList();
        warnings.dropped(
                "custom attributes of vertices",
                names.stream().filter(name -> name.startsWith("_")).count());
        JsonNode draco = primitive.at("/extensions/" + DRACO + "/attributes");
        if (draco instanceof ObjectNode compressed) {
            mendCompressed(attributes, compressed, texture);
            return;
        }
        for (String name : names) {
            if (name.matches("POSITION|NORMAL|TANGENT|TEXCOORD_\\d+|WEIGHTS_\\d+")) {
                attributes.put(name, accessors.plain(attributes.get(name).asInt(-1)));
            }
        }
        if (attributes.has(COLOURS)) {
            colours(attributes, material.path("alphaMode").asText("OPAQUE").equals("OPAQUE"));
        }
        if (texture.isObject() && chooseSet(attributes, texture)) {
            texcoords(attributes, texture);
        }
    }

    /** Only Assimp can see these vertices, so whatever would need their numbers is refused or named. */
    private void mendCompressed(ObjectNode attributes, ObjectNode compressed, JsonNode texture) {
        if (texture.isObject() && chooseSet(attributes, texture)) {
            chooseSet(compressed, texture);
            boolean transformed = texture.path("extensions").has(TRANSFORM);
            warnings.dropped("texture transforms of meshes that Draco compresses", transformed ? 1 : 0);
            sampler(texture, true, true);
        }
        for (String name : List.of("POSITION", "NORMAL", FIRST_SET)) {
            if (attributes.has(name) && !accessors.isFloat(attributes.get(name).asInt(-1))) {
                throw GltfDocument.damaged("its vertices are both quantised and compressed: export it without Draco");
            }
        }
        if (attributes.has(COLOURS) && accessors.width(attributes.get(COLOURS).asInt(-1)) == 3) {
            warnings.dropped("RGB vertex colours of meshes that Draco compresses", 1);
            attributes.remove(COLOURS);
            compressed.remove(COLOURS);
        }
    }

    /** Swaps the texture's set of coordinates with the first. Returns false if the primitive does not have it. */
    private boolean chooseSet(ObjectNode attributes, JsonNode texture) {
        int set = texture.at("/extensions/" + TRANSFORM + "/texCoord")
                .asInt(texture.path("texCoord").asInt());
        JsonNode chosen = attributes.get("TEXCOORD_" + set);
        if (chosen == null) {
            warnings.note("a mesh lacks TEXCOORD_" + set + ", which its colour texture asks for");
            return false;
        }
        JsonNode first = attributes.replace(FIRST_SET, chosen);
        attributes.set("TEXCOORD_" + set, first == null ? chosen : first);
        return true;
    }

    private void texcoords(ObjectNode attributes, JsonNode texture) {
        int index = attributes.get(FIRST_SET).asInt(-1);
        JsonNode transform = texture.at("/extensions/" + TRANSFORM);
        float[] uv = transformed(accessors.read(index, 2), transform);
        if (transform.isObject()) {
            attributes.put(
                    FIRST_SET, made.computeIfAbsent(List.of(index, transform), key -> accessors.add(uv, "VEC2")));
        }
        sampler(texture, leavesImage(uv, 0), leavesImage(uv, 1));
    }

    /** Scales, turns and then moves. The origin is the image's top left corner. */
    private static float[] transformed(float[] uv, JsonNode transform) {
        double cos = Math.cos(transform.path("rotation").asDouble());
        double sin = Math.sin(transform.path("rotation").asDouble());
        double[] scale = {
            transform.at("/scale/0").asDouble(1), transform.at("/scale/1").asDouble(1)
        };
        double[] offset = {
            transform.at("/offset/0").asDouble(), transform.at("/offset/1").asDouble()
        };
        for (int i = 0; i < uv.length; i += 2) {
            double u = uv[i] * scale[0];
            double v = uv[i + 1] * scale[1];
            uv[i] = (float) (offset[0] + cos * u + sin * v);
            uv[i + 1] = (float) (offset[1] - sin * u + cos * v);
        }
        return PackedVectors.requireFinite(uv, "a texture coordinate");
    }

    private static boolean leavesImage(float[] uv, int axis) {
        return IntStream.range(0, uv.length / 2).anyMatch(i -> Math.abs(uv[2 * i + axis] - 0.5) > 0.5 + 1e-4);
    }

    /** How a texture wraps matters only along an axis where the coordinates leave the image. */
    private void sampler(JsonNode texture, boolean leavesAcross, boolean leavesDown) {
        JsonNode index =
                document.at("textures", texture.path("index").asInt(-1)).path("sampler");
        JsonNode sampler = document.json.path("samplers").path(index.asInt(-1));
        boolean differs = (leavesAcross && sampler.path("wrapS").asInt(REPEAT) != REPEAT)
                || (leavesDown && sampler.path("wrapT").asInt(REPEAT) != REPEAT);
        warnings.dropped("clamped or mirrored wrappings of textures, which now repeat", differs ? 1 : 0);
        warnings.dropped(
                "nearest-pixel filters of textures", sampler.path("magFilter").asInt() == NEAREST ? 1 : 0);
    }

    /** Alpha is 1 where it is not given, and under an opaque material. */
    private void colours(ObjectNode attributes, boolean opaque) {
        int index = attributes.get(COLOURS).asInt(-1);
        int width = Math.max(3, Math.min(4, accessors.width(index)));
        attributes.put(COLOURS, made.computeIfAbsent(List.of(index, opaque), key -> {
            float[] given = accessors.read(index, width);
            float[] rgba = new float[given.length / width * 4];
            for (int i = 0; i < rgba.length; i++) {
                rgba[i] = i % 4 == 3 && (opaque || width == 3) ? 1 : given[i / 4 * width + i % 4];
            }
            return accessors.add(rgba, "VEC4");
        }));
    }
}
