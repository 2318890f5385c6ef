package dev.vwip.blat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Deflater;

/** Writes an FBX file, in metres, of triangles that are all bound to one joint. */
final class FbxSample {
    static final long JOINT = 1;
    static final String MESH_NODE = "cäpe {1}; a\\";
    static final String JOINT_AS_BOUND = "Lcl Translation=0,3,0;Lcl Rotation=0,0,90";
    /** From a mesh at (5 0 0) to the joint as it was bound, column by column. */
    static final Numbers BIND = new Numbers(0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, -3, -5, 0, 1);

    private static final Numbers LINK = new Numbers(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 3, 0, 1);

    enum Form {
        TEXT,
        TEXT_FROM_WINDOWS,
        BINARY_7400,
        BINARY_7500_DEFLATED
    }

    record Numbers(List<Double> values) {
        Numbers(double... values) {
            this(Arrays.stream(values).boxed().toList());
        }

        double[] toArray() {
            return values.stream().mapToDouble(Double::doubleValue).toArray();
        }
    }

    private record Indices(List<Integer> values) {}

    /** Only the text forms can hold these. */
    private record Times(List<Long> values) {}

    private record Node(String name, List<Object> values, List<Node> children) {
        Node with(Node... nodes) {
            return new Node(name, values, List.of(nodes));
        }
    }

    private final List<Node> definitions = new ArrayList<>(List.of(node("Version", 100)));
    private final List<Node> objects = new ArrayList<>();
    private final List<Node> connections = new ArrayList<>();

    /** @param properties as {@code name=x,y,z;name=integer} */
    FbxSample joint(String properties) {
        add(model(JOINT, "Model::hip", "LimbNode", properties), 0);
        return this;
    }

    /** A node that draws nothing. */
    FbxSample limb(long id, String name, long parent, String properties) {
        add(model(id, "Model::" + name, "LimbNode", properties), parent);
        return this;
    }

    FbxSample template(String type, String properties) {
        definitions.add(node("ObjectType", type)
                .with(node("PropertyTemplate", "FbxNode").with(properties(properties))));
        return this;
    }

    /** The file's one clip, which takes one axis of a property from one value to another in a second. */
    FbxSample clip(long model, String property, String axis, double from, double to) {
        Node times = node("KeyTime", new Times(List.of(0L, 46_186_158_000L)));
        Node values = node("KeyValueFloat", new Numbers(from, to));
        objects.add(node("AnimationStack", 900L, "AnimStack::take", "").with(properties("Weight=1")));
        add(node("AnimationLayer", 901L, "AnimLayer::", "").with(properties("Weight=1")), 900);
        add(node("AnimationCurveNode", 902L, "AnimCurveNode::", "").with(properties("Weight=1")), 901);
        objects.add(node("AnimationCurve", 903L, "AnimCurve::", "").with(times, values));
        connections.add(node("C", "OP", 902L, model, property));
        connections.add(node("C", "OP", 903L, 902L, "d|" + axis));
        return this;
    }

    /** Takes the four ids from {@code id} on. */
    FbxSample mesh(long id, long parent, String properties, Numbers bind) {
        Node vertices = node("Vertices", new Numbers(0, 0, 0, 1, 0, 0, 0, 2, 0));
        Node corners = node("PolygonVertexIndex", new Indices(List.of(0, 1, -3)));
        Node indices = node("Indexes", new Indices(List.of(0, 1, 2)));
        Node weights = node("Weights", new Numbers(1, 1, 1));
        Node cluster = node("Deformer", id + 3, "SubDeformer::", "Cluster");
        Node materials = node("LayerElementMaterial", 0)
                .with(
                        node("MappingInformationType", "AllSame"),
                        node("ReferenceInformationType", "IndexToDirect"),
                        node("Materials", new Indices(List.of(0))));
        Node layer = node("Layer", 0)
                .with(node("LayerElement").with(node("Type", "LayerElementMaterial"), node("TypedIndex", 0)));
        add(model(id, "Model::" + MESH_NODE, "Mesh", properties), parent);
        add(node("Geometry", id + 1, "Geometry::cape", "Mesh").with(vertices, corners, materials, layer), id);
        add(
                node("Material", id + 4, "Material::cloth", "")
                        .with(node("ShadingModel", "lambert"), properties("DiffuseColor=1,1,1")),
                id);
        add(node("Deformer", id + 2, "Deformer::", "Skin").with(node("Version", 101)), id + 1);
        add(cluster.with(indices, weights, node("Transform", bind), node("TransformLink", LINK)), id + 2);
        connections.add(node("C", "OO", JOINT, id + 3));
        return this;
    }

    private void add(Node object, long parent) {
        objects.add(object);
        connections.add(node("C", "OO", object.values().get(0), parent));
    }

    private static Node model(long id, String name, String kind, String properties) {
        return node("Model", id, name, kind).with(node("Version", 232), properties(properties));
    }

    private static Node properties(String properties) {
        return node("Properties70")
                .with(Arrays.stream(properties.split(";"))
                        .map(property -> property(List.of(property.split("[=,]"))))
                        .toArray(Node[]::new));
    }

    private static Node property(List<String> parts) {
        if (parts.size() == 2) {
            return node("P", parts.get(0), "enum", "", "", Integer.valueOf(parts.get(1)));
        }
        List<Object> values = new ArrayList<>(List.of(parts.get(0), "Vector3D", "", ""));
        parts.stream().skip(1).map(Double::valueOf).forEach(values::add);
        return new Node("P", values, List.of());
    }

    private static Node node(String name, Object... values) {
        return new Node(name, List.of(values), List.of());
    }

    private List<Node> file() {
        Node unit = node("P", "UnitScaleFactor", "double", "Number", "", 100.0);
        return List.of(
                node("FBXHeaderExtension").with(node("FBXVersion", 7400)),
                node("GlobalSettings").with(node("Properties70").with(unit)),
                new Node("Definitions", List.of(), definitions),
                new Node("Objects", List.of(), objects),
                new Node("Connections", List.of(), connections));
    }

    byte[] bytes(Form form) {
        return switch (form) {
            case TEXT -> text().getBytes(UTF_8);
            case TEXT_FROM_WINDOWS -> text().replace("\n", "\r\n").getBytes(UTF_8);
            case BINARY_7400 -> binary(false);
            case BINARY_7500_DEFLATED -> binary(true);
        };
    }

    String text() {
        return "; FBX 7.4.0 project file\n; A comment: \" {\n" + text(file());
    }

    private static String text(List<Node> nodes) {
        return nodes.stream()
                .map(node -> node.name() + ": "
                        + node.values().stream().map(FbxSample::valueText).collect(joining(", "))
                        + (node.children().isEmpty() ? "\n" : " {\n" + text(node.children()) + "}\n"))
                .collect(joining());
    }

    private static String valueText(Object value) {
        if (value instanceof Numbers numbers) {
            return arrayText(numbers.values());
        } else if (value instanceof Indices indices) {
            return arrayText(indices.values());
        } else if (value instanceof Times times) {
            return arrayText(times.values());
        }
        return value instanceof String ? "\"" + value + "\"" : value.toString();
    }

    private static String arrayText(List<?> values) {
        return values.stream().map(Object::toString).collect(joining(",", "*" + values.size() + " {\na: ", "\n}"));
    }

    private byte[] binary(boolean modern) {
        ByteBuffer out = buffer(1 << 14);
        out.put("Kaydara FBX Binary  \0\032\0".getBytes(UTF_8)).putInt(modern ? 7500 : 7400);
        write(out, file(), modern);
        return written(out);
    }

    private static void write(ByteBuffer out, List<Node> nodes, boolean modern) {
        int width = modern ? 8 : 4;
        for (Node node : nodes) {
            int start = out.position();
            out.put(new byte[3 * width])
                    .put((byte) node.name().length())
                    .put(node.name().getBytes(UTF_8));
            int values = out.position();
            node.values().forEach(value -> writeValue(out, value, modern));
            out.putInt(start + width, node.values().size()).putInt(start + 2 * width, out.position() - values);
            if (!node.children().isEmpty()) {
                write(out, node.children(), modern);
            }
            out.putInt(start, out.position());
        }
        out.put(new byte[3 * width + 1]);
    }

    private static void writeValue(ByteBuffer out, Object value, boolean deflate) {
        if (value instanceof Numbers numbers) {
            ByteBuffer data = buffer(8 * numbers.values().size());
            numbers.values().forEach(data::putDouble);
            writeArray(out.put((byte) 'd').putInt(numbers.values().size()), written(data), deflate);
        } else if (value instanceof Indices indices) {
            ByteBuffer data = buffer(4 * indices.values().size());
            indices.values().forEach(data::putInt);
            writeArray(out.put((byte) 'i').putInt(indices.values().size()), written(data), deflate);
        } else if (value instanceof String text) {
            byte[] bytes = text.replaceFirst("(.*)::(.*)", "$2\0\1$1").getBytes(UTF_8);
            out.put((byte) 'S').putInt(bytes.length).put(bytes);
        } else if (value instanceof Long number) {
            out.put((byte) 'L').putLong(number);
        } else if (value instanceof Double number) {
            out.put((byte) 'D').putDouble(number);
        } else {
            out.put((byte) 'I').putInt((Integer) value);
        }
    }

    private static void writeArray(ByteBuffer out, byte[] data, boolean deflate) {
        byte[] stored = deflate ? deflated(data) : data;
        out.putInt(deflate ? 1 : 0).putInt(stored.length).put(stored);
    }

    private static byte[] deflated(byte[] data) {
        Deflater deflater = new Deflater();
        deflater.setInput(data);
        deflater.finish();
        byte[] packed = new byte[data.length + 64];
        int length = deflater.deflate(packed);
        deflater.end();
        return Arrays.copyOf(packed, length);
    }

    private static byte[] written(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.position()];
        buffer.get(0, bytes);
        return bytes;
    }

    private static ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
