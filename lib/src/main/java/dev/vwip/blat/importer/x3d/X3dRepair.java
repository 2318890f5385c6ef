package dev.vwip.blat.importer.x3d;

import static java.util.Objects.requireNonNull;

import dev.vwip.asset.Asset;
import dev.vwip.asset.AssetStore;
import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.blat.importer.source.SourceRepair;
import dev.vwip.blat.importer.source.UniqueNames;
import dev.vwip.blat.importer.source.XmlTree;
import dev.vwip.blat.model.BlatLimits;
import dev.vwip.blat.model.PackedVectors;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.blat.xml.NumberSyntax;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/**
 * Rewrites an X3D scene in the few nodes that Assimp reads soundly. Assimp fails on nodes that it does not know, loses
 * whatever is below grouping nodes other than its own, and misreads quoted URLs. It has no units or animation.
 */
public final class X3dRepair implements SourceRepair {
    private static final int INLINE_DEPTH = 8;
    private static final Set<String> TRANSFORMS = words("Transform CADPart HAnimHumanoid HAnimJoint HAnimSite");
    private static final Set<String> GROUPS = words(
            "Group StaticGroup Anchor Billboard Collision CADAssembly CADLayer CADFace HAnimSegment LOD Switch Inline");
    private static final Set<String> GEOMETRY = words(
            "Box Cone Cylinder Sphere ElevationGrid Extrusion IndexedFaceSet IndexedTriangleSet IndexedTriangleFanSet IndexedTriangleStripSet TriangleSet TriangleFanSet TriangleStripSet ArcClose2D Disk2D Rectangle2D TriangleSet2D");
    private static final Set<String> VERTEX_DATA = words("Coordinate Normal Color ColorRGBA TextureCoordinate");
    private static final Set<String> LOOKS = words("Material ImageTexture TextureTransform");
    /** Fields that list nodes again, or hold ones that are not drawn. */
    private static final Set<String> UNDRAWN_FIELDS = words("joints segments sites proxy metadata");

    private static final Pattern NO_LOSS =
            Pattern.compile("Metadata.*|WorldInfo|NavigationInfo|ROUTE|TimeSensor|(Position|Orientation)Interpolator");
    private static final Pattern FIRST_STRING = Pattern.compile("\\s*\"([^\"]*)\"");

    private final ImportWarnings warnings;
    private final Path directory;
    private final UniqueNames names = new UniqueNames("node");
    private final X3dAnimations animations;
    private final Document mended;
    private final double metres;
    private int elements;

    public X3dRepair(Path file, ImportWarnings warnings) throws IOException {
        this.warnings = warnings;
        this.directory = requireNonNull(file.toAbsolutePath().getParent());
        this.animations = new X3dAnimations(warnings);
        Part part = new Part(XmlTree.read(file), "", 0);
        this.metres = part.unit("length");
        this.mended = part.root.getOwnerDocument().getImplementation().createDocument(null, "X3D", null);
        Element scene = XmlTree.add(mended.getDocumentElement(), "Scene");
        part.copyInto(scene);
        if (!scene.hasChildNodes()) {
            throw new BadInputException(SourceRepair.NO_GEOMETRY);
        }
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" "));
    }

    @Override
    public Optional<Document> mended() {
        return Optional.of(mended);
    }

    @Override
    public OptionalDouble metresPerUnit() {
        return OptionalDouble.of(metres);
    }

    @Override
    public void finish(SceneGraph scene, Function<String, List<String>> nodes) {
        animations.addTo(scene, nodes);
    }

    private static boolean fits(String child, String parent) {
        return switch (parent) {
            case "Scene", "Group", "Transform" ->
                child.equals("Shape") || GROUPS.contains(child) || TRANSFORMS.contains(child);
            case "Shape" -> child.equals("Appearance") || GEOMETRY.contains(child);
            case "Appearance" -> LOOKS.contains(child);
            default -> GEOMETRY.contains(parent) && VERTEX_DATA.contains(child);
        };
    }

    /** Assimp loses its place in the tree at a node that should hold others and does not. */
    private static boolean isHollow(Element node) {
        return switch (node.getTagName()) {
            case "Group", "Transform" -> node.getElementsByTagName("Shape").item(0) == null;
            case "Shape" -> XmlTree.children(node).stream().noneMatch(child -> GEOMETRY.contains(child.getTagName()));
            default -> !node.hasChildNodes() && node.getTagName().matches("Appearance|Indexed.*|Triangle.*Set");
        };
    }

    private static String firstUrl(Element element) {
        Matcher quoted = FIRST_STRING.matcher(element.getAttribute("url"));
        return quoted.lookingAt()
                ? quoted.group(1)
                : element.getAttribute("url").strip();
    }

    /** One file, the model's own or an inlined one. Each has its own names and units. */
    private final class Part {
        private final Element root;
        private final String folder;
        private final int depth;
        private final float radians;
        private final Map<String, Element> defined = new HashMap<>();
        private final Map<String, List<Element>> copied = new HashMap<>();
        private final Set<Element> copying = new HashSet<>();

        Part(Document document, String folder, int depth) {
            this.root = document.getDocumentElement();
            this.folder = folder;
            this.depth = depth;
            this.radians = unit("angle");
            XmlTree.below(root, "*").stream()
                    .filter(element -> element.hasAttribute("DEF"))
                    .forEach(element -> defined.putIfAbsent(element.getAttribute("DEF"), element));
        }

        float unit(String category) {
            float factor = XmlTree.below(root, "unit").stream()
                    .filter(unit -> unit.getAttribute("category").equals(category))
                    .map(unit -> XmlTree.number(unit, "conversionFactor", 1))
                    .findFirst()
                    .orElse(1f);
            if (factor < 1e-12 || factor > 1e12) {
                throw new BadInputException("its unit of " + category + " is out of range: " + factor);
            }
            return factor;
        }

        void copyInto(Element parent) throws IOException {
            for (Element scene : XmlTree.below(root, "Scene")) {
                for (Element child : XmlTree.children(scene)) {
                    copy(child, parent);
                }
            }
            animations.read(XmlTree.below(root, "ROUTE"), defined, copied, radians);
        }

        private void copy(Element given, Element parent) throws IOException {
            Element source = given.hasAttribute("USE") ? defined.get(given.getAttribute("USE")) : given;
            if (UNDRAWN_FIELDS.contains(given.getAttribute("containerField"))
                    || NO_LOSS.matcher(given.getTagName()).matches()) {
                return;
            }
            if (source == null || !fits(source.getTagName(), parent.getTagName()) || !copying.add(source)) {
                warnings.dropped("X3D " + given.getTagName() + " nodes", 1);
                return;
            }
            if (++elements > BlatLimits.PARTS || copying.size() > 200) {
                throw new BadInputException(
                        "has more than the limit of " + BlatLimits.PARTS + " nodes, or 200 levels of them");
            }
            Element copy = copyOf(source, parent);
            copyChildren(source, TRANSFORMS.contains(source.getTagName()) ? X3dAnimations.pivoted(copy, names) : copy);
            copying.remove(source);
            if (isHollow(copy)) {
                parent.removeChild(copy);
            }
        }

        /** USE is expanded, since its DEF may be in a node that was dropped. */
        private Element copyOf(Element source, Element parent) {
            String kind = source.getTagName();
            Element copy = XmlTree.add(
                    parent, TRANSFORMS.contains(kind) ? "Transform" : GROUPS.contains(kind) ? "Group" : kind);
            for (int i = 0; i < source.getAttributes().getLength(); i++) {
                String key = source.getAttributes().item(i).getNodeName();
                copy.setAttribute(key, value(source, key));
            }
            copy.removeAttribute("DEF");
            if (source.hasAttribute("DEF") && (TRANSFORMS.contains(kind) || GROUPS.contains(kind))) {
                copy.setAttribute("DEF", names.claim(source.getAttribute("DEF")));
                copied.computeIfAbsent(source.getAttribute("DEF"), name -> new ArrayList<>())
                        .add(copy);
            }
            warnings.dropped("turnings of billboards to the viewer", kind.equals("Billboard") ? 1 : 0);
            return copy;
        }

        private String value(Element source, String key) {
            if (key.equals("url")) {
                String url = firstUrl(source);
                return (url.contains(":") ? url : folder + url).replace(" ", "%20");
            }
            float[] turn = key.equals("rotation") || key.equals("scaleOrientation")
                    ? XmlTree.numbers(source, key)
                    : new float[0];
            if (turn.length == 4) {
                turn[3] *= radians;
                return NumberSyntax.format(PackedVectors.requireFinite(turn, "a rotation"));
            }
            return source.getAttribute(key).replace(',', ' ').strip();
        }

        private void copyChildren(Element source, Element copy) throws IOException {
            List<Element> children = XmlTree.children(source).stream()
                    .filter(child -> !NO_LOSS.matcher(child.getTagName()).matches())
                    .toList();
            if (source.getTagName().equals("LOD") || source.getTagName().equals("Switch")) {
                int chosen = source.getTagName().equals("LOD") ? 0 : (int) XmlTree.number(source, "whichChoice", -1);
                List<Element> shown =
                        chosen < 0 || chosen >= children.size() ? List.of() : List.of(children.get(chosen));
                warnings.dropped("other choices of X3D LOD and Switch nodes", children.size() - shown.size());
                children = shown;
            } else if (source.getTagName().equals("Inline")) {
                inline(folder + firstUrl(source), copy);
            }
            warnings.dropped("skin weights of H-Anim joints", source.hasAttribute("skinCoordWeight") ? 1 : 0);
            for (Element child : children) {
                copy(child, copy);
            }
        }

        private void inline(String url, Element parent) throws IOException {
            String name = url.replace("%20", " ").replaceFirst("^\\./", "");
            Optional<Asset> file = AssetStore.open(directory)
                    .find(name)
                    .filter(found -> depth < INLINE_DEPTH && name.endsWith(".x3d"));
            if (file.isEmpty()) {
                warnings.note("dropped the Inline of " + Excerpt.quoted(url)
                        + ": only .x3d files below the model's directory are read, " + INLINE_DEPTH + " deep");
                return;
            }
            Part part =
                    new Part(XmlTree.read(file.get().file()), name.substring(0, name.lastIndexOf('/') + 1), depth + 1);
            float scale = part.unit("length") / unit("length");
            Element scaled = XmlTree.add(parent, "Transform");
            scaled.setAttribute("scale", NumberSyntax.format(new float[] {scale, scale, scale}));
            part.copyInto(scaled);
        }
    }
}
