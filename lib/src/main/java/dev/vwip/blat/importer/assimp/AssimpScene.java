package dev.vwip.blat.importer.assimp;

import static java.util.Objects.requireNonNull;

import dev.vwip.blat.importer.source.DepthFirst;
import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.blat.importer.source.SourceRepair;
import dev.vwip.blat.importer.source.UniqueNames;
import dev.vwip.blat.model.BlatLimits;
import dev.vwip.blat.model.Channel;
import dev.vwip.blat.model.Matrices;
import dev.vwip.blat.model.PackedVectors;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.blat.model.SceneGraph.Binding;
import dev.vwip.blat.model.Transform;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.joml.Matrix4x3dc;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIAnimation;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AINode;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.Assimp;

/** Turns what Assimp read into a scene. */
public final class AssimpScene {
    private final AIScene source;
    private final SourceRepair format;
    private final ImportWarnings warnings;
    private final SceneGraph scene = SceneGraph.empty();
    private final UniqueNames nodeNames = new UniqueNames("node");
    private final Map<String, List<String>> nodesBySourceName = new HashMap<>();
    /** For each of Assimp's meshes, the nodes that draw it. */
    private final Map<Integer, List<String>> users = new TreeMap<>();

    public AssimpScene(AIScene source, SourceRepair format, ImportWarnings warnings) {
        this.format = format;
        this.source = source;
        this.warnings = warnings;
    }

    public SceneGraph convert() {
        warnings.dropped("cameras", source.mNumCameras());
        warnings.dropped("lights", source.mNumLights());
        if (source.mRootNode() != null) {
            DepthFirst.<AINode, Optional<String>>walk(
                    source.mRootNode(),
                    AssimpStructs::children,
                    Optional.empty(),
                    (node, parent) -> Optional.of(add(node, parent.orElse(null))));
        }
        meshes();
        if (scene.meshes().isEmpty()) {
            throw new BadInputException(SourceRepair.NO_GEOMETRY);
        }
        UniqueNames clipNames = new UniqueNames("animation");
        for (AIAnimation animation : AssimpStructs.list(source.mAnimations(), AIAnimation::create)) {
            new AssimpAnimation(animation, scene, this::node, warnings)
                    .convert()
                    .ifPresent(clip ->
                            scene.animations().put(clipNames.claim(AssimpStructs.text(animation.mName())), clip));
        }
        format.finish(scene, name -> nodesBySourceName.getOrDefault(name, List.of()));
        requireWithinLimits();
        return scene;
    }

    /** Bones and channels refer to nodes by name alone. */
    private Optional<String> node(String sourceName) {
        List<String> found = nodesBySourceName.getOrDefault(sourceName, List.of());
        if (found.size() > 1) {
            warnings.note(found.size() + " nodes are named " + Excerpt.quoted(sourceName)
                    + ", and joints and animations use the first: rename them");
        }
        return found.stream().findFirst();
    }

    private String add(AINode node, @Nullable String parent) {
        Matrix4x3dc matrix = AssimpStructs.matrix(node.mTransformation());
        Transform rest = parent == null ? inMetres(Transform.decompose(matrix)) : split(matrix);
        // Assimp names the root of some formats after the file's path, which is a stand-in for a mended file.
        String sourceName = AssimpStructs.text(node.mName()).replaceFirst("^\\$+___magic___.*", "scene");
        String name = nodeNames.claim(sourceName);
        PackedVectors.requireFinite(rest.scale(), "a transform");
        nodesBySourceName.computeIfAbsent(sourceName, key -> new ArrayList<>()).add(name);
        scene.nodes().put(name, new SceneGraph.Node(parent, rest, new ArrayList<>()));
        IntBuffer meshes = node.mMeshes();
        while (meshes != null && meshes.hasRemaining()) {
            users.computeIfAbsent(meshes.get(), key -> new ArrayList<>()).add(name);
        }
        return name;
    }

    private Transform split(Matrix4x3dc matrix) {
        Transform parts = Transform.decompose(matrix);
        double lost = PackedVectors.largestDifference(Matrices.rows(matrix), Matrices.rows(parts.matrix()));
        warnings.dropped("shears of nodes", lost > 1e-3 * PackedVectors.length(parts.scale(), 0, 3) ? 1 : 0);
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
                Channel.Property.SCALE, PackedVectors.floats(Math.copySign(metres, root.scale()[0]), metres, metres));
    }

    private OptionalDouble fbxUnit() {
        return AssimpStructs.metadata(source, "UnitScaleFactor")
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
        List<AIMesh> meshes = AssimpStructs.list(source.mMeshes(), AIMesh::create);
        AssimpMaterials materials = new AssimpMaterials(source, scene, warnings);
        AssimpSkins skins = new AssimpSkins(scene, this::node, warnings);
        UniqueNames names = new UniqueNames("mesh");
        warnings.dropped("meshes that are not in the scene", meshes.size() - users.size());
        users.forEach((index, nodes) -> {
            AIMesh mesh = meshes.get(index);
            AssimpMesh reader = new AssimpMesh(mesh, warnings);
            if (reader.hasTriangles()) {
                Binding binding = skins.bind(mesh, nodes.get(0));
                String name = names.claim(AssimpStructs.text(mesh.mName()));
                scene.meshes().put(name, reader.convert(materials.use(mesh.mMaterialIndex()), binding));
                place(name, binding != null, nodes);
            }
        });
    }

    private void place(String mesh, boolean skinned, List<String> nodes) {
        if (skinned) {
            warnings.dropped("further instances of skinned meshes", nodes.size() - 1);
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
        if (parts > BlatLimits.PARTS) {
            throw new BadInputException(
                    "has " + parts + " nodes, meshes, joints and channels; the limit is " + BlatLimits.PARTS);
        }
    }
}
