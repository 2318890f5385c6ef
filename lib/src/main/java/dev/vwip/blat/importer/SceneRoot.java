package dev.vwip.blat.importer;

import dev.vwip.blat.importer.source.UniqueNames;
import dev.vwip.blat.model.PackedVectors;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.blat.model.SceneGraph.Node;
import dev.vwip.blat.model.Transform;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Scales and turns an imported scene. That takes a node above its root, since a clip may move the root itself. */
public final class SceneRoot {
    /** In these formats the file names its up-axis, and the root's transform already turns that to Y. */
    private static final Set<String> WITH_UP_AXIS = Set.of("dae", "fbx");

    private SceneRoot() {}

    /** The axis is in the file's own coordinates. */
    public static void place(SceneGraph scene, Path file, double scale, Optional<Vector3d> up) {
        Quaterniond turn = up.map(
                        axis -> new Quaterniond().rotationTo(inScene(axis, scene, file), new Vector3d(0, 1, 0)))
                .orElseGet(Quaterniond::new);
        if (scale == 1 && turn.angle() < 1e-4) {
            return;
        }
        UniqueNames names = new UniqueNames("node");
        scene.nodes().keySet().forEach(names::claim);
        String name = names.claim("import");
        scene.nodes()
                .replaceAll((key, node) -> node.parent() == null ? new Node(name, node.rest(), node.draws()) : node);
        Transform rest =
                new Transform(new float[3], PackedVectors.floats(turn), PackedVectors.floats(scale, scale, scale));
        scene.nodes().put(name, new Node(null, rest, List.of()));
    }

    private static Vector3d inScene(Vector3d axis, SceneGraph scene, Path file) {
        return scene.nodes().values().stream()
                .filter(node -> node.parent() == null && WITH_UP_AXIS.contains(ImportPipeline.extension(file)))
                .findFirst()
                .map(root -> root.rest().matrix().transformDirection(new Vector3d(axis)))
                .orElse(axis);
    }
}
