package dev.vwip.blat;

import dev.vwip.blat.gltf.GltfWriter;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.blat.model.SceneGraph.Mesh;
import dev.vwip.blat.model.TextureLoader;
import dev.vwip.blat.model.VertexRounding;
import dev.vwip.blat.render.PreviewRenderer;
import dev.vwip.blat.xml.BlatWriter;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.Consumer;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A valid BLAT model in memory, from {@link Blat#read} or {@link ModelImporter}. It is immutable. */
public final class Model {
    private final SceneGraph scene;

    /**
     * A model with fewer digits, and the largest change that this made to each kind of number.
     *
     * @param positionMetres how far a vertex moved, in the rest pose
     * @param normalDegrees how far a normal turned
     */
    public record Quantised(
            Model model, double positionMetres, double normalDegrees, double texcoord, double colour, double weight) {}

    Model(SceneGraph scene) {
        this.scene = scene;
    }

    SceneGraph scene() {
        return scene;
    }

    /** Counts, bounds, joints and clips. */
    public Summary summary() {
        return Summary.of(scene);
    }

    /** Rounds the numbers of every vertex to so many decimal places, from 1 to 9. Nodes and keys stay exact. */
    public Quantised quantise(int decimals) {
        if (decimals < 1 || decimals > 9) {
            throw new IllegalArgumentException("decimals go from 1 to 9, not " + decimals);
        }
        VertexRounding rounding = new VertexRounding(scene, decimals);
        return new Quantised(
                new Model(rounding.rounded()),
                rounding.positionMetres(),
                rounding.normalDegrees(),
                rounding.change(Mesh::texcoords),
                rounding.change(Mesh::colours),
                rounding.change(mesh ->
                        mesh.binding() == null ? new float[0] : mesh.binding().normalisedWeights()));
    }

    /** Writes BLAT XML, and leaves the stream open. */
    public void writeXml(OutputStream out) throws IOException {
        BlatWriter.write(scene, out);
    }

    /**
     * Writes binary glTF 2.0 that needs no other file, and leaves the stream open.
     *
     * @param textures the directory in which relative texture URIs are looked for; nothing outside it is read
     * @param warnings told of each texture that is left out
     */
    public void writeGlb(OutputStream out, Path textures, Consumer<String> warnings) throws IOException {
        new GltfWriter(scene, new TextureLoader(textures, warnings)).write(out);
    }

    /**
     * Draws a shaded PNG with no display, and leaves the stream open. Textures are found as by {@link #writeGlb}.
     *
     * @throws dev.vwip.io.BadInputException if there is no mesh, or no such clip
     */
    public void writePng(OutputStream out, View view, Path textures, Consumer<String> warnings) throws IOException {
        BufferedImage picture = new PreviewRenderer(
                        scene, new TextureLoader(textures, warnings), view.yawDegrees(), view.pitchDegrees())
                .draw(view.clip(), view.seconds(), view.width(), view.height());
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(png)) {
            ImageIO.write(picture, "png", stream);
        }
        png.writeTo(out);
    }
}
