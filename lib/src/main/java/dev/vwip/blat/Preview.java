package dev.vwip.blat;

import dev.vwip.io.BadInputException;
import java.awt.image.BufferedImage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Frames, lights and draws one pose of a scene. */
final class Preview {
    private static final int FRAMING_POSES = 8;
    private static final double FILL = 0.9;

    private final Scene scene;
    private final View view;
    private final Textures textures;
    private final Affine camera;
    private final Map<String, Optional<BufferedImage>> images = new LinkedHashMap<>();

    Preview(Scene scene, View view, Textures textures) {
        this.scene = scene;
        this.view = view;
        this.textures = textures;
        this.camera = turn(view.pitchDegrees(), 1, 0, 0).times(turn(-view.yawDegrees(), 0, 1, 0));
    }

    private static Affine turn(double degrees, float... axis) {
        float[] rotation = Vectors.turn(axis, Math.toRadians(degrees));
        return Transform.IDENTITY.with(Channel.Property.ROTATION, rotation).matrix();
    }

    BufferedImage draw() {
        if (scene.meshes().isEmpty()) {
            throw new BadInputException("the model has no mesh to draw");
        }
        Scene.Animation clip = clip();
        Pose pose = Pose.of(scene, clip, (float) view.seconds());
        Canvas canvas = new Canvas(view.width(), view.height());
        Affine toPixels = toPixels(frame(pose, clip), canvas).times(camera);
        pose.drawn(true).forEach(drawn -> draw(drawn, toPixels, canvas));
        return canvas.picture();
    }

    private Scene.Animation clip() {
        if (view.clip() == null) {
            return new Scene.Animation(List.of());
        }
        Scene.Animation clip = scene.animations().get(view.clip());
        if (clip == null) {
            String known = scene.animations().keySet().stream()
                    .limit(20)
                    .map(Findings::quote)
                    .collect(Collectors.joining(", "));
            throw new BadInputException("there is no clip " + Findings.quote(view.clip()) + "; the model has "
                    + (known.isEmpty() ? "none" : known));
        }
        return clip;
    }

    /** Holds poses from all through the clip, so that the camera stays still between pictures of it. */
    private Box frame(Pose shown, Scene.Animation clip) {
        Box box = new Box();
        for (int i = 0; i <= FRAMING_POSES && clip.seconds() > 0; i++) {
            include(box, Pose.of(scene, clip, clip.seconds() / FRAMING_POSES * i));
        }
        Box own = include(new Box(), shown);
        boolean inMargin = !box.isEmpty()
                && IntStream.range(0, 2).allMatch(axis -> {
                    double margin = ((double) box.max[axis] - box.min[axis]) * (1 - FILL) / 2;
                    return own.min[axis] >= box.min[axis] - margin && own.max[axis] <= box.max[axis] + margin;
                });
        return inMargin ? box : box.add(own.min).add(own.max);
    }

    private Box include(Box box, Pose pose) {
        pose.drawn(false).forEach(drawn -> box.add(moved(camera, drawn.positions())));
        return box;
    }

    private static Affine toPixels(Box box, Canvas canvas) {
        double extent = Math.max(
                ((double) box.max[0] - box.min[0]) / canvas.width, ((double) box.max[1] - box.min[1]) / canvas.height);
        double scale = extent > 0 ? FILL / extent : 1;
        double[] centre = IntStream.range(0, 3)
                .mapToDouble(i -> scale * ((double) box.min[i] + box.max[i]) / 2)
                .toArray();
        return new Affine(new double[] {
            scale,
            0,
            0,
            canvas.width / 2.0 - centre[0],
            0,
            -scale,
            0,
            canvas.height / 2.0 + centre[1],
            0,
            0,
            scale,
            -centre[2]
        });
    }

    private void draw(Pose.Drawn drawn, Affine toPixels, Canvas canvas) {
        Scene.Material material = scene.materialOf(drawn.mesh());
        Surface surface = new Surface(
                drawn.mesh(),
                material.colour(),
                image(material.texture()),
                moved(toPixels, drawn.positions()),
                moved(camera, drawn.normals()));
        canvas.draw(surface);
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

    private static float[] moved(Affine matrix, float[] points) {
        float[] moved = new float[points.length];
        for (int start = 0; start < points.length; start += 3) {
            matrix.addPoint(points, start, 1, moved);
        }
        return moved;
    }
}
