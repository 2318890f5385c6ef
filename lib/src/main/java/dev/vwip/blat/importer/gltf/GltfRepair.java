package dev.vwip.blat.importer.gltf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.blat.importer.source.UniqueNames;
import dev.vwip.blat.model.BlatLimits;
import dev.vwip.io.text.Excerpt;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Mends a glTF 2 document for Assimp. Whatever it says that neither Assimp nor BLAT takes up is named in a warning. */
public final class GltfRepair {
    private static final String INSTANCING = "EXT_mesh_gpu_instancing";
    private static final String SPECULAR_GLOSSINESS = "KHR_materials_pbrSpecularGlossiness";
    private static final List<String> IMAGE_FORMATS = List.of("KHR_texture_basisu", "EXT_texture_webp");
    private static final List<String> MESHOPT = List.of("EXT_meshopt_compression", "KHR_meshopt_compression");

    private final GltfDocument document;
    private final GltfAccessors accessors;
    private final ImportWarnings warnings;

    private GltfRepair(GltfDocument document, ImportWarnings warnings) {
        this.document = document;
        this.accessors = new GltfAccessors(document);
        this.warnings = warnings;
    }

    /** The JSON for Assimp to read instead of the file. It is empty for another version of glTF. */
    public static Optional<byte[]> mend(Path file, ImportWarnings warnings) throws IOException {
        GltfDocument document = new GltfDocument(file);
        if (!document.isVersion2()) {
            warnings.note("this is not glTF 2, so what is dropped from it may not all be named");
            return Optional.empty();
        }
        new GltfRepair(document, warnings).mend();
        return Optional.of(document.bytes());
    }

    private void mend() {
        Set<String> required = Set.copyOf(document.json
                .path("extensionsRequired")
                .valueStream()
                .map(JsonNode::asText)
                .toList());
        MESHOPT.stream().filter(required::contains).findFirst().ifPresent(name -> {
            throw GltfDocument.damaged("it is compressed with " + name + ": export it without that");
        });
        document.all("materials").forEach(this::material);
        document.all("textures").forEach(GltfRepair::preferPlainImage);
        GltfPrimitives primitives = new GltfPrimitives(document, accessors, warnings);
        document.all("meshes")
                .forEach(mesh -> GltfDocument.all(mesh, "primitives").forEach(primitives::mend));
        document.all("nodes").forEach(this::instances);
        nameNodes();
        document.all("skins").forEach(this::bindMatrices);
        document.all("animations").forEach(this::animation);
        countLosses();
        for (JsonNode holder : document.json.findParents("extensions")) {
            if (holder.get("extensions") instanceof ObjectNode extensions) {
                extensions(extensions);
            }
        }
    }

    /** The older kind of material has its colour under other names. */
    private void material(ObjectNode material) {
        JsonNode older = material.at("/extensions/" + SPECULAR_GLOSSINESS);
        if (older.isObject()) {
            ObjectNode pbr = material.putObject("pbrMetallicRoughness").put("metallicFactor", 0);
            Optional.ofNullable(older.get("diffuseFactor")).ifPresent(v -> pbr.set("baseColorFactor", v.deepCopy()));
            Optional.ofNullable(older.get("diffuseTexture")).ifPresent(v -> pbr.set("baseColorTexture", v.deepCopy()));
        }
        boolean smooth = material.at("/pbrMetallicRoughness/roughnessFactor").asDouble(1) != 1;
        warnings.dropped("roughnesses of materials", smooth ? 1 : 0);
        warnings.dropped(
                "alpha cut-offs of materials",
                material.path("alphaMode").asText().equals("MASK") ? 1 : 0);
    }

    /** Beside an image in a newer format, there may be a PNG or a JPEG of the same. */
    private static void preferPlainImage(ObjectNode texture) {
        if (texture.has("source") && texture.get("extensions") instanceof ObjectNode extensions) {
            extensions.remove(IMAGE_FORMATS);
        }
    }

    /** Each instance becomes a child node that draws the mesh. */
    private void instances(ObjectNode node) {
        JsonNode attributes = node.at("/extensions/" + INSTANCING + "/attributes");
        if (attributes.isEmpty() || !node.has("mesh")) {
            return;
        }
        int count = document.at("accessors", attributes.iterator().next().asInt(-1))
                .path("count")
                .asInt();
        if (count > BlatLimits.PARTS - document.json.path("nodes").size()) {
            throw GltfDocument.damaged("its instances are past the limit of " + BlatLimits.PARTS + " nodes");
        }
        JsonNode mesh = node.remove("mesh");
        List<ObjectNode> children = Stream.generate(() -> node.objectNode().<ObjectNode>set("mesh", mesh))
                .limit(Math.max(0, count))
                .toList();
        for (Map.Entry<String, JsonNode> attribute : attributes.properties()) {
            int accessor = attribute.getValue().asInt(-1);
            switch (attribute.getKey()) {
                case "TRANSLATION" -> shareOut(children, "translation", accessor, 3);
                case "ROTATION" -> shareOut(children, "rotation", accessor, 4);
                case "SCALE" -> shareOut(children, "scale", accessor, 3);
                default -> warnings.dropped("custom attributes of instances", 1);
            }
        }
        ArrayNode indices = node.get("children") instanceof ArrayNode given ? given : node.putArray("children");
        children.forEach(child -> indices.add(document.add("nodes", child)));
    }

    private void shareOut(List<ObjectNode> nodes, String property, int accessor, int width) {
        float[] values = accessors.read(accessor, width);
        if (values.length != nodes.size() * width) {
            throw GltfDocument.damaged("the attributes of its instances differ in length");
        }
        for (int i = 0; i < values.length; i++) {
            nodes.get(i / width).withArrayProperty(property).add(values[i]);
        }
    }

    /** glTF ties joints and channels to nodes by index, and Assimp by name. This is the name that Assimp would give. */
    private void nameNodes() {
        UniqueNames names = new UniqueNames("node");
        List<ObjectNode> nodes = document.all("nodes");
        for (int i = 0; i < nodes.size(); i++) {
            String name = nodes.get(i).path("name").asText();
            nodes.get(i).put("name", names.claim(name.isEmpty() ? "nodes[" + i + "]" : name));
        }
    }

    /** Where they are left out they are the identity, and Assimp crashes. */
    private void bindMatrices(ObjectNode skin) {
        if (!skin.has("inverseBindMatrices")) {
            float[] identities = new float[16 * skin.path("joints").size()];
            for (int i = 0; i < identities.length; i++) {
                identities[i] = i % 16 % 5 == 0 ? 1 : 0;
            }
            skin.put("inverseBindMatrices", accessors.add(identities, "MAT4"));
        }
    }

    private void animation(ObjectNode animation) {
        for (ObjectNode sampler : GltfDocument.all(animation, "samplers")) {
            sampler.put("output", accessors.plain(sampler.path("output").asInt(-1)));
        }
        if (animation.get("channels") instanceof ArrayNode channels) {
            int before = channels.size();
            channels.removeIf(channel -> !channel.path("target").has("node"));
            warnings.dropped("channels that animate something other than a node", before - channels.size());
        }
    }

    private void countLosses() {
        warnings.dropped("scenes other than the default", document.all("scenes").size() - 1L);
        warnings.dropped(
                "weights of morph targets at rest, so that a mesh has its base shape",
                Stream.concat(document.all("meshes").stream(), document.all("nodes").stream())
                        .filter(part -> part.path("weights").valueStream().anyMatch(weight -> weight.asDouble() != 0))
                        .count());
        warnings.dropped(
                "extras, which are an application's own data",
                document.json.findValues("extras").size());
    }

    /** Assimp is left only the extensions that it is needed for. It would apply a texture's transform wrongly. */
    private void extensions(ObjectNode extensions) {
        extensions.remove(List.of(GltfPrimitives.TRANSFORM, INSTANCING));
        extensions.remove(MESHOPT);
        for (String name : extensions.propertyStream().map(Map.Entry::getKey).toList()) {
            if (IMAGE_FORMATS.contains(name)) {
                warnings.note("a texture has only an image of " + name + ", which export and preview cannot show");
            } else if (name.equals(SPECULAR_GLOSSINESS)) {
                warnings.dropped("specular, metallic or emissive finishes of materials", 1);
                extensions.remove(name);
            } else if (!name.equals(GltfPrimitives.DRACO) && !name.equals("KHR_lights_punctual")) {
                warnings.dropped("uses of the extension " + Excerpt.of(name, 60), 1);
                extensions.remove(name);
            }
        }
    }
}
