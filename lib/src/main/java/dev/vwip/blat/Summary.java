package dev.vwip.blat;

import dev.vwip.blat.model.BoundingBox;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.blat.model.SceneGraph.Animation;
import dev.vwip.blat.model.SceneGraph.Joint;
import dev.vwip.blat.model.SceneGraph.Mesh;
import dev.vwip.blat.model.ScenePose;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * What a model holds. A mesh that is drawn several times counts once.
 *
 * @param joints the nodes that some skin uses
 * @param bounds of the rest pose; empty if there is no mesh
 */
public record Summary(
        int nodes,
        int meshes,
        int materials,
        long vertices,
        long triangles,
        List<String> joints,
        List<Clip> clips,
        Optional<Bounds> bounds) {
    /** A named animation. */
    public record Clip(String name, float seconds, int channels, long keys) {}

    /** The corners of a box, each as x, y and z in metres. */
    public record Bounds(List<Float> min, List<Float> max) {}

    static Summary of(SceneGraph scene) {
        BoundingBox box = new BoundingBox();
        ScenePose.rest(scene).drawn(false).forEach(drawn -> box.add(drawn.positions()));
        Collection<Mesh> meshes = scene.meshes().values();
        return new Summary(
                scene.nodes().size(),
                meshes.size(),
                scene.materials().size(),
                meshes.stream().mapToLong(Mesh::vertexCount).sum(),
                meshes.stream().mapToLong(Mesh::triangleCount).sum(),
                scene.skins().values().stream()
                        .flatMap(skin -> skin.joints().stream())
                        .map(Joint::node)
                        .distinct()
                        .toList(),
                scene.animations().entrySet().stream()
                        .map(entry -> clip(entry.getKey(), entry.getValue()))
                        .toList(),
                box.isEmpty() ? Optional.empty() : Optional.of(new Bounds(corner(box.min), corner(box.max))));
    }

    private static Clip clip(String name, Animation animation) {
        long keys = animation.channels().stream()
                .mapToLong(channel -> channel.times().length)
                .sum();
        return new Clip(name, animation.seconds(), animation.channels().size(), keys);
    }

    private static List<Float> corner(float[] point) {
        return List.of(point[0], point[1], point[2]);
    }
}
