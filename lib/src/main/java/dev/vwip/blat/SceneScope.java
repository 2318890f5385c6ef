package dev.vwip.blat;

import dev.vwip.blat.NumberList.Kind;
import dev.vwip.blat.NumberList.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The grammar of BLAT, from the root element down. */
final class SceneScope implements Scope {
    private final Scene scene = Scene.empty();
    private final Findings findings;
    private final Links links;
    private final boolean keepNumbers;
    private long numbers;

    SceneScope(Findings findings, boolean keepNumbers) {
        this.findings = findings;
        this.links = new Links(scene, findings);
        this.keepNumbers = keepNumbers;
    }

    Scene scene() {
        return scene;
    }

    @Override
    public @Nullable Scope child(Tag tag) {
        return switch (tag.name) {
            case "material" -> material(tag);
            case "node" -> node(tag);
            case "skin" -> skin(tag);
            case "mesh" -> mesh(tag);
            case "animation" -> animation(tag);
            default -> null;
        };
    }

    @Override
    public void end() {
        links.check();
    }

    private static <T> void define(Map<String, T> parts, Tag tag, String name, T part) {
        if (!name.isEmpty() && parts.putIfAbsent(name, part) != null) {
            tag.error("duplicate-name", "there is already a " + tag.name + " named " + Findings.quote(name));
        }
    }

    private Scope material(Tag tag) {
        float[] colour = tag.numbers("colour", Scene.Material.PLAIN.colour());
        if (IntStream.range(0, 4).anyMatch(i -> colour[i] < 0 || colour[i] > 1)) {
            tag.error("invalid-value", "the parts of 'colour' go from 0 to 1");
        }
        String texture = tag.optional("texture");
        if (texture != null && !Textures.isUri(texture)) {
            tag.error(
                    "invalid-value",
                    "texture " + Findings.quote(texture)
                            + " is not a URI: write / between folders and %20 for a space");
        }
        boolean doubleSided = tag.has("double-sided") && tag.choice("double-sided", "false", "true", "0", "1") % 2 == 1;
        define(scene.materials(), tag, tag.name("name"), new Scene.Material(colour, texture, doubleSided));
        return EMPTY;
    }

    private Scope node(Tag tag) {
        String name = tag.name("name");
        String parent = tag.has("parent") ? links.node(tag, "parent") : null;
        Transform rest = Transform.of(property -> tag.numbers(property.label(), property.neutral()));
        if (Vectors.length(rest.rotation(), 0, 4) == 0) {
            tag.error("invalid-value", "'rotation' is all zeros; no rotation is 0 0 0 1");
        }
        List<String> draws = new ArrayList<>();
        define(scene.nodes(), tag, name, new Scene.Node(parent, rest, draws));
        links.defined(name, tag.place);
        return Scope.ofLeaves("draw", draw -> draws.add(links.drawnMesh(draw)), () -> {});
    }

    private Scope skin(Tag tag) {
        List<Scene.Joint> joints = new ArrayList<>();
        Set<String> nodes = new HashSet<>();
        define(scene.skins(), tag, tag.name("name"), new Scene.Skin(joints));
        return Scope.ofLeaves("joint", joint -> joints.add(joint(joint, nodes)), () -> {
            if (joints.isEmpty()) {
                tag.error("missing-element", "<skin> needs a <joint>");
            } else if (joints.size() > Limits.SKIN_JOINTS) {
                tag.error("limit", "a skin has at most " + Limits.SKIN_JOINTS + " joints");
            }
        });
    }

    private Scene.Joint joint(Tag tag, Set<String> nodes) {
        String node = links.node(tag, "node");
        if (!nodes.add(node) && !node.isEmpty()) {
            tag.error("duplicate-name", "node " + Findings.quote(node) + " is already a joint of this skin");
        }
        return new Scene.Joint(node, Affine.of(tag.numbers("inverse-bind", Vectors.floats(Affine.IDENTITY.rows()))));
    }

    private Scope mesh(Tag tag) {
        String name = tag.name("name");
        String material = tag.has("material") ? links.material(tag) : null;
        int vertices = tag.count("vertices", Limits.COUNT);
        int triangles = tag.count("triangles", Limits.COUNT);
        String skin = tag.has("skin") || tag.has("influences") ? links.skin(tag) : null;
        int influences = skin == null ? 0 : tag.count("influences", Limits.INFLUENCES);
        Lists.Opener opener = (child, shape) -> {
            NumberList list = list(child, shape);
            list.indexVertices(child.name.equals("triangles") ? vertices : 0);
            return list;
        };
        return new Lists(
                tag,
                list -> meshShape(list, vertices, triangles, influences),
                opener,
                lists -> define(
                        scene.meshes(),
                        tag,
                        name,
                        new Scene.Mesh(
                                material,
                                lists.required("positions"),
                                lists.optional("normals"),
                                lists.optional("texcoords"),
                                lists.optional("colours"),
                                lists.requiredIndices("triangles"),
                                binding(tag, skin, influences, lists))));
    }

    private static @Nullable Shape meshShape(String list, int vertices, int triangles, int influences) {
        return switch (list) {
            case "positions" -> new Shape(Kind.ANY, vertices, "vertices", 3);
            case "normals" -> new Shape(Kind.DIRECTION, vertices, "vertices", 3);
            case "texcoords" -> new Shape(Kind.ANY, vertices, "vertices", 2);
            case "colours" -> new Shape(Kind.FRACTION, vertices, "vertices", 4);
            case "joints" -> new Shape(Kind.INDEX, vertices, "vertices", influences);
            case "weights" -> new Shape(Kind.WEIGHT, vertices, "vertices", influences);
            case "triangles" -> new Shape(Kind.INDEX, triangles, "triangles", 3);
            default -> null;
        };
    }

    private Scene.@Nullable Binding binding(Tag tag, @Nullable String skin, int influences, Lists lists) {
        if (skin == null) {
            if (lists.find("joints").isPresent() || lists.find("weights").isPresent()) {
                tag.error("missing-attribute", "a <mesh> with joints or weights needs 'skin' and 'influences'");
            }
            return null;
        }
        lists.find("joints").ifPresent(joints -> links.joint(skin, joints.largestIndex(), joints.largestIndexPlace()));
        return new Scene.Binding(skin, influences, lists.requiredIndices("joints"), lists.required("weights"));
    }

    private Scope animation(Tag tag) {
        List<Channel> channels = new ArrayList<>();
        Set<String> targets = new HashSet<>();
        define(scene.animations(), tag, tag.name("name"), new Scene.Animation(channels));
        return new Scope() {
            @Override
            public @Nullable Scope child(Tag child) {
                return child.name.equals("channel") ? channel(child, channels, targets) : null;
            }

            @Override
            public void end() {
                if (channels.isEmpty()) {
                    tag.error("missing-element", "<animation> needs a <channel>");
                }
            }
        };
    }

    private Scope channel(Tag tag, List<Channel> channels, Set<String> targets) {
        String node = links.node(tag, "node");
        int choice = tag.choice("property", "translation", "rotation", "scale");
        Channel.Property property = Channel.Property.values()[Math.max(0, choice)];
        boolean step = tag.has("interpolation") && tag.choice("interpolation", "linear", "step") == 1;
        int keys = tag.count("keys", Limits.COUNT);
        if (choice >= 0 && !targets.add(choice + node)) {
            tag.error(
                    "duplicate-element",
                    "this animation already has the " + property.label() + " of " + Findings.quote(node));
        }
        Kind kind = property == Channel.Property.ROTATION ? Kind.DIRECTION : Kind.ANY;
        Map<String, Shape> shapes = Map.of(
                "times",
                new Shape(Kind.TIME, keys, "keys", 1),
                "values",
                new Shape(kind, choice < 0 ? 0 : keys, "keys", property.width()));
        return new Lists(
                tag,
                shapes::get,
                this::list,
                lists -> channels.add(
                        new Channel(node, property, step, lists.required("times"), lists.required("values"))));
    }

    private NumberList list(Tag tag, Shape shape) {
        numbers += shape.size();
        if (keepNumbers && numbers > Limits.numbersInMemory()) {
            throw findings.fatal(
                    tag.place,
                    "limit",
                    "the model declares more than the " + Limits.numbersInMemory()
                            + " numbers that fit in a quarter of Java's heap");
        }
        return new NumberList(tag, shape, findings, keepNumbers);
    }
}
