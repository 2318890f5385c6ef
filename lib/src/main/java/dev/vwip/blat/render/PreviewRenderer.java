package dev.vwip.blat.render;

import dev.vwip.blat.model.BoundingBox;
import dev.vwip.blat.model.PackedVectors;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.blat.model.SceneGraph.Animation;
import dev.vwip.blat.model.SceneGraph.Material;
import dev.vwip.blat.model.ScenePose;
import dev.vwip.blat.model.TextureLoader;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import java.awt.image.BufferedImage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Frames, lights and draws one pose of a scene. */
public final class PreviewRenderer {
    private static final int FRAMING_POSES = 8;
    private static final double FILL = 0.9;

    private final SceneGraph scene;

    private final TextureLoader textures;
    private final Matrix4x3dc camera;
    private final Map<String, Optional<BufferedImage>> images = new LinkedHashMap<>();

    public PreviewRenderer(SceneGraph scene, TextureLoader textures, double yawDegrees, double pitchDegrees) {
        this.scene = scene;

        this.textures = textures;
        this.camera = new Matrix4x3d().rotateX(Math.toRadians(pitchDegrees)).rotateY(Math.toRadians(-yawDegrees));
    }

    /** Draws a moment of a clip, or with no clip the rest pose. */
    public BufferedImage draw(@Nullable String clipName, double seconds, int width, int height) {
        if (scene.meshes().isEmpty()) {
            throw new BadInputException("the model has no mesh to draw");
        }
        Animation clip = clip(clipName);
        ScenePose pose = ScenePose.of(scene, clip, (float) seconds);
        Rasteriser raster = new Rasteriser(width, height);
        Matrix4x3dc toPixels = toPixels(frame(pose, clip), raster).mul(camera);
        pose.drawn(true).forEach(drawn -> draw(drawn, toPixels, raster));
        return raster.picture();
    }

    private Animation clip(@Nullable String name) {
        if (name == null) {
            return new Animation(List.of());
        }
        Animation clip = scene.animations().get(name);
        if (clip == null) {
            String known = scene.animations().keySet().stream()
                    .limit(20)
                    .map(Excerpt::quoted)
                    .collect(Collectors.joining(", "));
            throw new BadInputException("there is no clip " + Excerpt.quoted(name) + "; the model has "
                    + (known.isEmpty() ? "none" : known));
        }
        return clip;
    }

    /** Holds poses from all through the clip, so that the camera stays still between pictures of it. */
    private BoundingBox frame(ScenePose shown, Animation clip) {
        BoundingBox box = new BoundingBox();
        for (int i = 0; i <= FRAMING_POSES && clip.seconds() > 0; i++) {
            include(box, ScenePose.of(scene, clip, clip.seconds() / FRAMING_POSES * i));
        }
        BoundingBox own = include(new BoundingBox(), shown);
        boolean inMargin = !box.isEmpty()
                && IntStream.range(0, 2).allMatch(axis -> {
                    double margin = ((double) box.max[axis] - box.min[axis]) * (1 - FILL) / 2;
                    return own.min[axis] >= box.min[axis] - margin && own.max[axis] <= box.max[axis] + margin;
                });
        return inMargin ? box : box.add(own.min).add(own.max);
    }

    private BoundingBox include(BoundingBox box, ScenePose pose) {
        pose.drawn(false).forEach(drawn -> box.add(PackedVectors.transformed(camera, drawn.positions())));
        return box;
    }

    private static Matrix4x3d toPixels(BoundingBox box, Rasteriser raster) {
        double extent = Math.max(
                ((double) box.max[0] - box.min[0]) / raster.width, ((double) box.max[1] - box.min[1]) / raster.height);
        double scale = extent > 0 ? FILL / extent : 1;
        Vector3d centre = new Vector3d(box.min).add(new Vector3d(box.max)).div(2);
        return new Matrix4x3d()
                .translate(raster.width / 2.0, raster.height / 2.0, 0)
                .scale(scale, -scale, scale)
                .translate(centre.negate());
    }

    private void draw(ScenePose.Drawn drawn, Matrix4x3dc toPixels, Rasteriser raster) {
        Material material = scene.materialOf(drawn.mesh());
        TriangleShader shader = new TriangleShader(
                drawn.mesh(),
                material.colour(),
                image(material.texture()),
                PackedVectors.transformed(toPixels, drawn.positions()),
                PackedVectors.transformed(camera, drawn.normals()));
        raster.draw(shader);
    }

    /** Only the last few images stay in memory; a failure is remembered, so that it is reported once. */
    private @Nullable BufferedImage image(@Nullable String uri) {
        if (uri == null) {
            return null;
        }
        if (!images.containsKey(uri)
                && images.values().stream().filter(Optional::isPresent).count() >= 16) {
            images.values().removeIf(Optional::isPresent);
        }
        return images.computeIfAbsent(uri, textures::pixels).orElse(null);
    }
}
