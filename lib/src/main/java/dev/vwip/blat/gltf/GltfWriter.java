package dev.vwip.blat.gltf;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.blat.model.Channel;
import dev.vwip.blat.model.PackedVectors;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.blat.model.SceneGraph.Animation;
import dev.vwip.blat.model.SceneGraph.Binding;
import dev.vwip.blat.model.SceneGraph.Joint;
import dev.vwip.blat.model.SceneGraph.Material;
import dev.vwip.blat.model.SceneGraph.Mesh;
import dev.vwip.blat.model.SceneGraph.Skin;
import dev.vwip.blat.model.TextureLoader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Turns a scene into glTF 2.0, which has the same axes and units. Each part keeps its index; extra nodes come last. */
public final class GltfWriter {
    private final SceneGraph scene;
    private final TextureLoader textures;
    private final ObjectNode gltf = JsonNodeFactory.instance.objectNode();
    private final GlbBuffer buffer = new GlbBuffer(gltf);
    private final Function<String, Integer> nodeIndex;
    private final Function<String, Integer> meshIndex;
    private final Function<String, Integer> skinIndex;
    private final Function<String, Integer> materialIndex;
    private final Map<String, Optional<Integer>> textureIndex = new HashMap<>();
    private final Set<String> textured = new HashSet<>();
    private final Map<FloatBuffer, Integer> timeAccessors = new HashMap<>();

    public GltfWriter(SceneGraph scene, TextureLoader textures) {
        this.scene = scene;
        this.textures = textures;
        this.nodeIndex = indices(scene.nodes());
        this.meshIndex = indices(scene.meshes());
        this.skinIndex = indices(scene.skins());
        this.materialIndex = indices(scene.materials());
    }

    private static Function<String, Integer> indices(Map<String, ?> parts) {
        Map<String, Integer> indices = new HashMap<>();
        parts.keySet().forEach(name -> indices.put(name, indices.size()));
        return name -> requireNonNull(indices.get(name));
    }

    public void write(OutputStream out) throws IOException {
        gltf.putObject("asset").put("version", "2.0").put("generator", "vwip");
        scene.materials().forEach(this::material);
        scene.meshes().forEach(this::mesh);
        scene.nodes().forEach(this::node);
        scene.nodes().forEach(this::attach);
        scene.skins().forEach(this::skin);
        scene.animations().forEach(this::animation);
        roots();
        buffer.write(out);
    }

    private ObjectNode add(String kind, String name) {
        return gltf.withArrayProperty(kind).addObject().put("name", name);
    }

    private int last(String kind) {
        return gltf.get(kind).size() - 1;
    }

    private ObjectNode nodeJson(String name) {
        return (ObjectNode) gltf.get("nodes").get(nodeIndex.apply(name));
    }

    private void material(String name, Material material) {
        ObjectNode json = add("materials", name)
                .put("doubleSided", material.doubleSided())
                .put("alphaMode", material.colour()[3] < 1 ? "BLEND" : "OPAQUE");
        ObjectNode pbr = json.putObject("pbrMetallicRoughness")
                .put("metallicFactor", 0)
                .putPOJO("baseColorFactor", material.colour());
        String uri = material.texture();
        if (uri != null) {
            textureIndex
                    .computeIfAbsent(uri, this::texture)
                    .ifPresentOrElse(
                            index -> {
                                pbr.putObject("baseColorTexture").put("index", index);
                                textured.add(name);
                            },
                            () -> json.putObject("extras").put("texture", uri));
        }
    }

    private Optional<Integer> texture(String uri) {
        return textures.file(uri).map(image -> {
            gltf.withArrayProperty("images")
                    .addObject()
                    .put("mimeType", image.mediaType())
                    .put("bufferView", buffer.view(image.bytes(), GlbBuffer.OTHER));
            gltf.withArrayProperty("textures").addObject().put("source", last("images"));
            return last("textures");
        });
    }

    private void mesh(String name, Mesh mesh) {
        ObjectNode primitive = add("meshes", name).putArray("primitives").addObject();
        ObjectNode attributes = primitive.putObject("attributes");
        attributes.put("POSITION", buffer.boundedFloats(mesh.positions(), 3, GlbBuffer.VERTICES));
        attribute(attributes, "NORMAL", PackedVectors.unit(mesh.normals(), 3), 3);
        attribute(attributes, "TEXCOORD_0", texcoords(mesh), 2);
        attribute(attributes, "COLOR_0", mesh.colours(), 4);
        if (mesh.binding() != null) {
            influences(attributes, mesh.binding());
        }
        primitive.put("indices", buffer.integers(mesh.triangles(), 1, GlbBuffer.INDICES, mesh.vertexCount() > 0xffff));
        if (mesh.material() != null) {
            primitive.put("material", materialIndex.apply(mesh.material()));
        }
    }

    private void attribute(ObjectNode attributes, String name, float[] values, int width) {
        if (values.length > 0) {
            attributes.put(name, buffer.floats(values, width, GlbBuffer.VERTICES));
        }
    }

    /** glTF's v runs down the image, and a textured mesh must have coordinates. */
    private float[] texcoords(Mesh mesh) {
        float[] flipped = Arrays.copyOf(
                mesh.texcoords(),
                textured.contains(mesh.material()) ? 2 * mesh.vertexCount() : mesh.texcoords().length);
        for (int v = 1; v < flipped.length; v += 2) {
            flipped[v] = 1 - flipped[v];
        }
        return flipped;
    }

    /** glTF takes influences in fours, with each joint once for a vertex and joint 0 where the weight is 0. */
    private void influences(ObjectNode attributes, Binding binding) {
        int width = binding.influences();
        int vertices = binding.joints().length / width;
        float[] merged = mergedWeights(binding);
        for (int set = 0; 4 * set < width; set++) {
            int[] joints = new int[4 * vertices];
            float[] weights = new float[4 * vertices];
            for (int i = 0; i < joints.length; i++) {
                int slot = 4 * set + i % 4;
                weights[i] = slot < width ? merged[i / 4 * width + slot] : 0;
                joints[i] = weights[i] == 0 ? 0 : binding.joints()[i / 4 * width + slot];
            }
            attributes.put("JOINTS_" + set, buffer.integers(joints, 4, GlbBuffer.VERTICES, false));
            attribute(attributes, "WEIGHTS_" + set, weights, 4);
        }
    }

    private static float[] mergedWeights(Binding binding) {
        float[] weights = binding.normalisedWeights();
        for (int i = 0; i < weights.length; i++) {
            for (int earlier = i - i % binding.influences(); earlier < i; earlier++) {
                if (binding.joints()[earlier] == binding.joints()[i]) {
                    weights[earlier] = Math.min(1, weights[earlier] + weights[i]);
                    weights[i] = 0;
                }
            }
        }
        return weights;
    }

    private void node(String name, SceneGraph.Node node) {
        ObjectNode json = add("nodes", name);
        for (Channel.Property property : Channel.Property.values()) {
            if (PackedVectors.largestDifference(node.rest().get(property), property.neutral()) > 0) {
                json.putPOJO(property.label(), values(property, node.rest().get(property)));
            }
        }
    }

    private static float[] values(Channel.Property property, float[] values) {
        return property == Channel.Property.ROTATION ? PackedVectors.unit(values, 4) : values;
    }

    /** A glTF node has one mesh, so a node that draws several gets a child for each. */
    private void attach(String name, SceneGraph.Node node) {
        if (node.parent() != null) {
            nodeJson(node.parent()).withArrayProperty("children").add(nodeIndex.apply(name));
        }
        if (node.draws().size() == 1) {
            nodeJson(name).put("mesh", meshIndex.apply(node.draws().get(0)));
        } else {
            node.draws()
                    .forEach(
                            mesh -> nodeJson(name).withArrayProperty("children").add(nodeDrawing(mesh)));
        }
    }

    private int nodeDrawing(String mesh) {
        ObjectNode json = add("nodes", mesh).put("mesh", meshIndex.apply(mesh));
        Binding binding = requireNonNull(scene.meshes().get(mesh)).binding();
        if (binding != null) {
            json.put("skin", skinIndex.apply(binding.skin()));
        }
        return last("nodes");
    }

    /** The joints of a glTF skin must share a root. */
    private void roots() {
        List<Integer> roots = new ArrayList<>();
        scene.nodes().entrySet().stream()
                .filter(node -> node.getValue().parent() == null)
                .forEach(node -> roots.add(nodeIndex.apply(node.getKey())));
        if (roots.size() > 1 && !scene.skins().isEmpty()) {
            add("nodes", "skeleton").putPOJO("children", List.copyOf(roots));
            roots.clear();
            roots.add(last("nodes"));
        }
        scene.freeMeshes().forEach(mesh -> roots.add(nodeDrawing(mesh)));
        if (!roots.isEmpty()) {
            gltf.put("scene", 0).putArray("scenes").addObject().putPOJO("nodes", roots);
        }
    }

    private void skin(String name, Skin skin) {
        ObjectNode json = add("skins", name);
        FloatBuffer matrices = FloatBuffer.allocate(16 * skin.joints().size());
        for (Joint joint : skin.joints()) {
            json.withArrayProperty("joints").add(nodeIndex.apply(joint.node()));
            matrices.put(joint.inverseBind().get4x4(new float[16]));
        }
        json.put("inverseBindMatrices", buffer.floats(matrices.array(), 16, GlbBuffer.OTHER));
    }

    private void animation(String name, Animation animation) {
        ObjectNode json = add("animations", name);
        ArrayNode samplers = json.putArray("samplers");
        for (Channel channel : animation.channels()) {
            Channel.Property property = channel.property();
            json.withArrayProperty("channels")
                    .addObject()
                    .put("sampler", samplers.size())
                    .putObject("target")
                    .put("node", nodeIndex.apply(channel.node()))
                    .put("path", property.label());
            samplers.addObject()
                    .put("interpolation", channel.step() ? "STEP" : "LINEAR")
                    .put(
                            "input",
                            timeAccessors.computeIfAbsent(
                                    FloatBuffer.wrap(channel.times()),
                                    times -> buffer.boundedFloats(times.array(), 1, GlbBuffer.OTHER)))
                    .put(
                            "output",
                            buffer.floats(values(property, channel.values()), property.width(), GlbBuffer.OTHER));
        }
    }
}
