package dev.vwip.blat;

import static java.util.Objects.requireNonNull;

import dev.vwip.io.BadInputException;
import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIAnimation;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AINode;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.Assimp;

/** Turns what Assimp read into a scene. */
final class AssimpScene {
    static final String NO_GEOMETRY = "has no geometry: no triangles were found in its scene";

    private final AIScene source;
    private final SourceFile format;
    private final Losses losses;
    private final Scene scene = Scene.empty();
    private final Names nodeNames = new Names("node");
    private final Map<String, List<String>> nodesBySourceName = new HashMap<>();
    /** For each of Assimp's meshes, the nodes that draw it. */
    private final Map<Integer, List<String>> users = new TreeMap<>();

    private record Pending(AINode node, @Nullable String parent) {}

    AssimpScene(AIScene source, SourceFile format, Losses losses) {
        this.format = format;
        this.source = source;
        this.losses = losses;
    }

    Scene convert() {
        losses.dropped("cameras", source.mNumCameras());
        losses.dropped("lights", source.mNumLights());
        if (source.mRootNode() != null) {
            nodes(source.mRootNode());
        }
        meshes();
        if (scene.meshes().isEmpty()) {
            throw new BadInputException(NO_GEOMETRY);
        }
        Names clipNames = new Names("animation");
        for (AIAnimation animation : Native.list(source.mAnimations(), AIAnimation::create)) {
            new AssimpAnimation(animation, scene, this::node, losses)
                    .convert()
                    .ifPresent(clip -> scene.animations().put(clipNames.claim(Native.text(animation.mName())), clip));
        }
        format.finish(scene, name -> nodesBySourceName.getOrDefault(name, List.of()));
        requireWithinLimits();
        return scene;
    }

    /** Bones and channels refer to nodes by name alone. */
    private Optional<String> node(String sourceName) {
        List<String> found = nodesBySourceName.getOrDefault(sourceName, List.of());
        if (found.size() > 1) {
            losses.note(found.size() + " nodes are named " + Findings.quote(sourceName)
                    + ", and joints and animations use the first: rename them");
        }
        return found.stream().findFirst();
    }

    private void nodes(AINode root) {
        Deque<Pending> pending = new ArrayDeque<>(List.of(new Pending(root, null)));
        while (!pending.isEmpty()) {
            Pending next = pending.pop();
            boolean isRoot = next.parent() == null;
            Affine matrix = Native.matrix(next.node().mTransformation());
            // Assimp names the root of some formats after the file's path, which is a stand-in for a mended file.
            String sourceName = Native.text(next.node().mName()).replaceFirst("^\\$+___magic___.*", "scene");
            String name = add(sourceName, next, isRoot ? inMetres(matrix.decompose()) : split(matrix));
            List<AINode> children = Native.list(next.node().mChildren(), AINode::create);
            for (int i = children.size() - 1; i >= 0; i--) {
                pending.push(new Pending(children.get(i), name));
            }
        }
    }

    private String add(String sourceName, Pending pending, Transform rest) {
        String name = nodeNames.claim(sourceName);
        Native.finite(rest.scale(), "a transform");
        nodesBySourceName.computeIfAbsent(sourceName, key -> new ArrayList<>()).add(name);
        scene.nodes().put(name, new Scene.Node(pending.parent(), rest, new ArrayList<>()));
        IntBuffer meshes = pending.node().mMeshes();
        while (meshes != null && meshes.hasRemaining()) {
            users.computeIfAbsent(meshes.get(), key -> new ArrayList<>()).add(name);
        }
        return name;
    }

    private Transform split(Affine matrix) {
        Transform parts = matrix.decompose();
        double lost = Vectors.largestDifference(
                Vectors.floats(matrix.rows()), Vectors.floats(parts.matrix().rows()));
        losses.dropped("shears of nodes", lost > 1e-3 * Vectors.length(parts.scale(), 0, 3) ? 1 : 0);
        return parts;
    }

    /** Assimp puts the up-axis, and COLLADA's unit, in the root's transform. It leaves the units of FBX and X3D. */
    private Transform inMetres(Transform root) {
        OptionalDouble unit = DoubleStream.concat(
                        format.metresPerUnit().stream(), fbxUnit().stream().map(centimetres -> centimetres / 100))
                .findFirst();
        if (unit.isEmpty()) {
            return root;
        }
        double metres = unit.getAsDouble();
        return root.with(
                Channel.Property.SCALE, Vectors.floats(Math.copySign(metres, root.scale()[0]), metres, metres));
    }

    private OptionalDouble fbxUnit() {
        return Native.metadata(source, "UnitScaleFactor")
                .map(entry -> switch (entry.mType()) {
                    case Assimp.AI_FLOAT ->
                        OptionalDouble.of(entry.mData(Float.BYTES).getFloat());
                    case Assimp.AI_DOUBLE ->
                        OptionalDouble.of(entry.mData(Double.BYTES).getDouble());
                    default -> OptionalDouble.empty();
                })
                .orElse(OptionalDouble.empty());
    }

    private void meshes() {
        List<AIMesh> meshes = Native.list(source.mMeshes(), AIMesh::create);
        AssimpMaterials materials = new AssimpMaterials(source, scene, losses);
        AssimpSkins skins = new AssimpSkins(scene, this::node, losses);
        Names names = new Names("mesh");
        losses.dropped("meshes that are not in the scene", meshes.size() - users.size());
        users.forEach((index, nodes) -> {
            AIMesh mesh = meshes.get(index);
            AssimpMesh reader = new AssimpMesh(mesh, losses);
            if (reader.hasTriangles()) {
                Scene.Binding binding = skins.bind(mesh, nodes.get(0));
                String name = names.claim(Native.text(mesh.mName()));
                scene.meshes().put(name, reader.convert(materials.use(mesh.mMaterialIndex()), binding));
                place(name, binding != null, nodes);
            }
        });
    }

    private void place(String mesh, boolean skinned, List<String> nodes) {
        if (skinned) {
            losses.dropped("further instances of skinned meshes", nodes.size() - 1);
        } else {
            nodes.forEach(
                    node -> requireNonNull(scene.nodes().get(node)).draws().add(mesh));
        }
    }

    private void requireWithinLimits() {
        long parts = 1L
                + scene.materials().size()
                + scene.meshes().size()
                + scene.nodes().values().stream()
                        .mapToLong(node -> 1 + node.draws().size())
                        .sum()
                + scene.skins().values().stream()
                        .mapToLong(skin -> 1 + skin.joints().size())
                        .sum()
                + scene.animations().values().stream()
                        .mapToLong(clip -> 1 + clip.channels().size())
                        .sum();
        if (parts > Limits.PARTS) {
            throw new BadInputException(
                    "has " + parts + " nodes, meshes, joints and channels; the limit is " + Limits.PARTS);
        }
    }
}
