package dev.vwip.blat.xml;

import dev.vwip.blat.model.BlatLimits;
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
import dev.vwip.blat.model.TextureLoader;
import dev.vwip.blat.model.Transform;
import dev.vwip.blat.xml.NumberListReader.Kind;
import dev.vwip.blat.xml.NumberListReader.Shape;
import dev.vwip.io.text.Excerpt;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The grammar of BLAT, from the root element down. */
public final class BlatGrammar implements ElementHandler {
    public static final String NAMESPACE = "urn:vwip:blat:1";

    private final SceneGraph scene = SceneGraph.empty();
    private final XmlErrors errors;
    private final ReferenceChecker references;
    private final boolean keepNumbers;
    private long numbers;

    BlatGrammar(XmlErrors errors, boolean keepNumbers) {
        this.errors = errors;
        this.references = new ReferenceChecker(scene, errors);
        this.keepNumbers = keepNumbers;
    }

    SceneGraph scene() {
        return scene;
    }

    @Override
    public @Nullable ElementHandler child(StartTag tag) {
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
        references.check();
    }

    private static <T> void define(Map<String, T> parts, StartTag tag, String name, T part) {
        if (!name.isEmpty() && parts.putIfAbsent(name, part) != null) {
            tag.error("duplicate-name", "there is already a " + tag.name + " named " + Excerpt.quoted(name));
        }
    }

    private ElementHandler material(StartTag tag) {
        float[] colour = tag.numbers("colour", Material.PLAIN.colour());
        if (IntStream.range(0, 4).anyMatch(i -> colour[i] < 0 || colour[i] > 1)) {
            tag.error("invalid-value", "the parts of 'colour' go from 0 to 1");
        }
        String texture = tag.optional("texture");
        if (texture != null && !TextureLoader.isUri(texture)) {
            tag.error(
                    "invalid-value",
                    "texture " + Excerpt.quoted(texture)
                            + " is not a URI: write / between folders and %20 for a space");
        }
        boolean doubleSided = tag.has("double-sided") && tag.choice("double-sided", "false", "true", "0", "1") % 2 == 1;
        define(scene.materials(), tag, tag.name("name"), new Material(colour, texture, doubleSided));
        return EMPTY;
    }

    private ElementHandler node(StartTag tag) {
        String name = tag.name("name");
        String parent = tag.has("parent") ? references.node(tag, "parent") : null;
        Transform rest = Transform.of(property -> tag.numbers(property.label(), property.neutral()));
        if (PackedVectors.length(rest.rotation(), 0, 4) == 0) {
            tag.error("invalid-value", "'rotation' is all zeros; no rotation is 0 0 0 1");
        }
        List<String> draws = new ArrayList<>();
        define(scene.nodes(), tag, name, new SceneGraph.Node(parent, rest, draws));
        references.defined(name, tag.place);
        return ElementHandler.ofLeaves("draw", draw -> draws.add(references.drawnMesh(draw)), () -> {});
    }

    private ElementHandler skin(StartTag tag) {
        List<Joint> joints = new ArrayList<>();
        Set<String> nodes = new HashSet<>();
        define(scene.skins(), tag, tag.name("name"), new Skin(joints));
        return ElementHandler.ofLeaves("joint", joint -> joints.add(joint(joint, nodes)), () -> {
            if (joints.isEmpty()) {
                tag.error("missing-element", "<skin> needs a <joint>");
            } else if (joints.size() > BlatLimits.SKIN_JOINTS) {
                tag.error("limit", "a skin has at most " + BlatLimits.SKIN_JOINTS + " joints");
            }
        });
    }

    private Joint joint(StartTag tag, Set<String> nodes) {
        String node = references.node(tag, "node");
        if (!nodes.add(node) && !node.isEmpty()) {
            tag.error("duplicate-name", "node " + Excerpt.quoted(node) + " is already a joint of this skin");
        }
        return new Joint(node, Matrices.ofRows(tag.numbers("inverse-bind", Matrices.rows(Matrices.IDENTITY))));
    }

    private ElementHandler mesh(StartTag tag) {
        String name = tag.name("name");
        String material = tag.has("material") ? references.material(tag) : null;
        int vertices = tag.count("vertices", BlatLimits.COUNT);
        int triangles = tag.count("triangles", BlatLimits.COUNT);
        String skin = tag.has("skin") || tag.has("influences") ? references.skin(tag) : null;
        int influences = skin == null ? 0 : tag.count("influences", BlatLimits.INFLUENCES);
        return new NumberListParent(
                tag, child -> list(child, meshShape(child.name, vertices, triangles, influences)), lists -> {
                    Mesh mesh = new Mesh(
                            material,
                            lists.required("positions"),
                            lists.optional("normals"),
                            lists.optional("texcoords"),
                            lists.optional("colours"),
                            lists.requiredIndices("triangles"),
                            binding(tag, skin, influences, lists));
                    define(scene.meshes(), tag, name, mesh);
                });
    }

    private static @Nullable Shape meshShape(String list, int vertices, int triangles, int influences) {
        return switch (list) {
            case "positions" -> new Shape(Kind.ANY, vertices, "vertices", 3);
            case "normals" -> new Shape(Kind.DIRECTION, vertices, "vertices", 3);
            case "texcoords" -> new Shape(Kind.ANY, vertices, "vertices", 2);
            case "colours" -> new Shape(Kind.FRACTION, vertices, "vertices", 4);
            case "joints" -> new Shape(Kind.INDEX, vertices, "vertices", influences);
            case "weights" -> new Shape(Kind.WEIGHT, vertices, "vertices", influences);
            case "triangles" -> new Shape(Kind.INDEX, triangles, "triangles", 3, vertices);
            default -> null;
        };
    }

    private @Nullable Binding binding(StartTag tag, @Nullable String skin, int influences, NumberListParent lists) {
        if (skin == null) {
            if (lists.find("joints").isPresent() || lists.find("weights").isPresent()) {
                tag.error("missing-attribute", "a <mesh> with joints or weights needs 'skin' and 'influences'");
            }
            return null;
        }
        lists.find("joints")
                .ifPresent(joints -> references.joint(skin, joints.largestIndex(), joints.largestIndexPlace()));
        return new Binding(skin, influences, lists.requiredIndices("joints"), lists.required("weights"));
    }

    private ElementHandler animation(StartTag tag) {
        List<Channel> channels = new ArrayList<>();
        Set<String> targets = new HashSet<>();
        define(scene.animations(), tag, tag.name("name"), new Animation(channels));
        return ElementHandler.ofChildren("channel", child -> channel(child, channels, targets), () -> {
            if (channels.isEmpty()) {
                tag.error("missing-element", "<animation> needs a <channel>");
            }
        });
    }

    private ElementHandler channel(StartTag tag, List<Channel> channels, Set<String> targets) {
        String node = references.node(tag, "node");
        int choice = tag.choice("property", "translation", "rotation", "scale");
        Channel.Property property = Channel.Property.values()[Math.max(0, choice)];
        boolean step = tag.has("interpolation") && tag.choice("interpolation", "linear", "step") == 1;
        int keys = tag.count("keys", BlatLimits.COUNT);
        if (choice >= 0 && !targets.add(choice + node)) {
            tag.error(
                    "duplicate-element",
                    "this animation already has the " + property.label() + " of " + Excerpt.quoted(node));
        }
        Kind kind = property == Channel.Property.ROTATION ? Kind.DIRECTION : Kind.ANY;
        Map<String, Shape> shapes = Map.of(
                "times",
                new Shape(Kind.TIME, keys, "keys", 1),
                "values",
                new Shape(kind, choice < 0 ? 0 : keys, "keys", property.width()));
        return new NumberListParent(
                tag,
                child -> list(child, shapes.get(child.name)),
                lists -> channels.add(
                        new Channel(node, property, step, lists.required("times"), lists.required("values"))));
    }

    private @Nullable NumberListReader list(StartTag tag, @Nullable Shape shape) {
        if (shape == null) {
            return null;
        }
        numbers += shape.size();
        if (keepNumbers && numbers > BlatLimits.numbersInMemory()) {
            throw errors.fatal(
                    tag.place,
                    "limit",
                    "the model declares more than the " + BlatLimits.numbersInMemory()
                            + " numbers that fit in a quarter of Java's heap");
        }
        return new NumberListReader(tag, shape, errors, keepNumbers);
    }
}
