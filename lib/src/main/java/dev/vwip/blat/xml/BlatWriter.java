package dev.vwip.blat.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.blat.model.Channel;
import dev.vwip.blat.model.Matrices;
import dev.vwip.blat.model.PackedVectors;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.blat.model.SceneGraph.Animation;
import dev.vwip.blat.model.SceneGraph.Binding;
import dev.vwip.blat.model.SceneGraph.Joint;
import dev.vwip.blat.model.SceneGraph.Material;
import dev.vwip.blat.model.SceneGraph.Mesh;
import dev.vwip.blat.model.SceneGraph.Skin;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a scene as UTF-8 XML, with a line for each vertex, triangle and key. Defaults are left out. */
public final class BlatWriter {
    private final Writer out;

    private BlatWriter(Writer out) {
        this.out = out;
    }

    public static void write(SceneGraph scene, OutputStream stream) throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8), 1 << 16);
        BlatWriter writer = new BlatWriter(out);
        out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<blat xmlns=\"" + BlatGrammar.NAMESPACE + "\">\n");
        writer.each("material", scene.materials(), writer::material);
        writer.each("node", scene.nodes(), writer::node);
        writer.each("skin", scene.skins(), writer::skin);
        writer.each("mesh", scene.meshes(), writer::mesh);
        writer.each("animation", scene.animations(), writer::animation);
        out.write("</blat>\n");
        out.flush();
    }

    /** Writes what follows a part's name. */
    private interface Rest<T> {
        void write(T part) throws IOException;
    }

    private <T> void each(String element, Map<String, T> parts, Rest<T> rest) throws IOException {
        for (Map.Entry<String, T> part : parts.entrySet()) {
            out.write("  <" + element + attribute("name", part.getKey()));
            rest.write(part.getValue());
        }
    }

    private void material(Material material) throws IOException {
        out.write(numbers("colour", material.colour(), Material.PLAIN.colour())
                + attribute("double-sided", material.doubleSided() ? "true" : null)
                + attribute("texture", material.texture()) + "/>\n");
    }

    private void node(SceneGraph.Node node) throws IOException {
        out.write(attribute("parent", node.parent()));
        for (Channel.Property property : Channel.Property.values()) {
            out.write(numbers(property.label(), node.rest().get(property), property.neutral()));
        }
        out.write(
                node.draws().isEmpty()
                        ? "/>\n"
                        : node.draws().stream()
                                .map(mesh -> "    <draw" + attribute("mesh", mesh) + "/>\n")
                                .collect(Collectors.joining("", ">\n", "  </node>\n")));
    }

    private void skin(Skin skin) throws IOException {
        out.write(">\n");
        for (Joint joint : skin.joints()) {
            out.write("    <joint" + attribute("node", joint.node())
                    + numbers("inverse-bind", Matrices.rows(joint.inverseBind()), Matrices.rows(Matrices.IDENTITY))
                    + "/>\n");
        }
        out.write("  </skin>\n");
    }

    private void mesh(Mesh mesh) throws IOException {
        Binding binding = mesh.binding();
        out.write(attribute("material", mesh.material())
                + attribute("vertices", mesh.vertexCount())
                + attribute("triangles", mesh.triangleCount()));
        out.write(
                binding == null
                        ? ">\n"
                        : attribute("skin", binding.skin()) + attribute("influences", binding.influences()) + ">\n");
        list("    ", "positions", mesh.positions(), 3);
        list("    ", "normals", mesh.normals(), 3);
        list("    ", "texcoords", mesh.texcoords(), 2);
        list("    ", "colours", mesh.colours(), 4);
        if (binding != null) {
            list("joints", binding.joints(), binding.influences());
            list("    ", "weights", binding.weights(), binding.influences());
        }
        list("triangles", mesh.triangles(), 3);
        out.write("  </mesh>\n");
    }

    private void animation(Animation animation) throws IOException {
        out.write(">\n");
        for (Channel channel : animation.channels()) {
            out.write("    <channel" + attribute("node", channel.node())
                    + attribute("property", channel.property().label())
                    + attribute("interpolation", channel.step() ? "step" : null)
                    + attribute("keys", channel.times().length) + ">\n");
            list("      ", "times", channel.times(), 10);
            list("      ", "values", channel.values(), channel.property().width());
            out.write("    </channel>\n");
        }
        out.write("  </animation>\n");
    }

    private void list(String element, int[] values, int width) throws IOException {
        list("    ", element, values.length, width, i -> Integer.toString(values[i]));
    }

    private void list(String indent, String element, float[] values, int width) throws IOException {
        list(indent, element, values.length, width, i -> NumberSyntax.format(values[i]));
    }

    private void list(String indent, String element, int size, int width, IntFunction<String> number)
            throws IOException {
        if (size == 0) {
            return;
        }
        String rowStart = size > width ? "\n" + indent + "  " : "";
        out.write(indent + "<" + element + ">");
        for (int i = 0; i < size; i++) {
            out.write(i % width == 0 ? rowStart : " ");
            out.write(number.apply(i));
        }
        out.write((size > width ? "\n" + indent : "") + "</" + element + ">\n");
    }

    private static String numbers(String name, float[] values, float[] absent) {
        return PackedVectors.largestDifference(values, absent) == 0 ? "" : attribute(name, NumberSyntax.format(values));
    }

    private static String attribute(String name, @Nullable Object value) {
        if (value == null) {
            return "";
        }
        String text =
                value.toString().replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
        return " " + name + "=\""
                + text.replace("\t", "&#9;").replace("\n", "&#10;").replace("\r", "&#13;") + "\"";
    }
}
