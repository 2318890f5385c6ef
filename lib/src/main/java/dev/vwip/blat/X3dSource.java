package dev.vwip.blat;

import static java.util.Objects.requireNonNull;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.xml.sax.Attributes;

/** What Assimp's X3D reader passes over: units, and Transforms that interpolators move. */
final class X3dSource extends XmlScan {
    private static final Set<String> UNREAD = Set.of(
            "Text",
            "Sound",
            "Script",
            "ProtoInstance",
            "PixelTexture",
            "MovieTexture",
            "MultiTexture",
            "HAnimHumanoid",
            "Billboard",
            "LOD",
            "Anchor",
            "Collision",
            "Viewpoint",
            "Background",
            "NurbsPatchSurface",
            "NurbsTrimmedSurface",
            "CADAssembly",
            "CADPart",
            "GeoLocation");

    private final Losses losses;
    private final Map<String, Double> units = new HashMap<>();
    private final Map<String, Element> defined = new HashMap<>();
    private final List<Element> routes = new ArrayList<>();
    private boolean isX3d;

    private record Element(String name, Map<String, String> attributes) {
        String get(String key) {
            return attributes.getOrDefault(key, "");
        }

        double[] numbers(String key) {
            return Pattern.compile("[\\s,]+")
                    .splitAsStream(get(key))
                    .filter(token -> !token.isEmpty())
                    .mapToDouble(token -> {
                        float number = Decimal.parse(token.toCharArray(), token.length());
                        return Native.finite(new float[] {number}, "'" + key + "' of <" + name + ">")[0];
                    })
                    .toArray();
        }

        double number(String key, double absent) {
            return Arrays.stream(numbers(key)).findFirst().orElse(absent);
        }
    }

    private X3dSource(Path file, Losses losses) {
        super(new Findings(file.toString()));
        this.losses = losses;
    }

    /** Any other kind of file has nothing to add. */
    static X3dSource read(Path file, Losses losses) throws IOException {
        X3dSource source = new X3dSource(file, losses);
        if (file.toString().toLowerCase(Locale.ROOT).endsWith(".x3d")) {
            try (InputStream in = Files.newInputStream(file)) {
                source.scan(in);
            } catch (InvalidBlatException e) {
                Diagnostic error = e.diagnostics().get(0);
                throw new BadInputException(
                        "line " + error.line() + ", column " + error.column() + ": " + error.message(), e);
            }
        }
        return source;
    }

    @Override
    void open(String namespace, String name, Attributes attributes, Place place) {
        Element element = new Element(name, new HashMap<>());
        for (int i = 0; i < attributes.getLength(); i++) {
            element.attributes().put(attributes.getLocalName(i), attributes.getValue(i));
        }
        isX3d |= name.equals("X3D");
        losses.dropped("X3D " + name + " nodes", UNREAD.contains(name) ? 1 : 0);
        if (name.equals("unit")) {
            units.put(element.get("category"), element.number("conversionFactor", 1));
        } else if (name.equals("ROUTE")) {
            routes.add(element);
        } else if (name.equals("Transform") || name.equals("TimeSensor") || name.endsWith("Interpolator")) {
            defined.put(element.get("DEF"), element);
        }
    }

    boolean isX3d() {
        return isX3d;
    }

    double metresPerUnit() {
        if (units.getOrDefault("angle", 1.0) != 1) {
            throw new BadInputException("its angles are not in radians, which Assimp would misread");
        }
        return units.getOrDefault("length", 1.0);
    }

    /** One clip for each TimeSensor that drives a Transform through a position or orientation interpolator. */
    Map<String, Scene.Animation> animations(Function<String, Optional<String>> nodes) {
        Map<String, String> clocks = new HashMap<>();
        routes.stream()
                .filter(route -> is(route.get("fromNode"), "TimeSensor")
                        && route.get("toField").endsWith("fraction"))
                .forEach(route -> clocks.put(route.get("toNode"), route.get("fromNode")));
        Map<String, Scene.Animation> clips = new LinkedHashMap<>();
        Set<List<Object>> targets = new HashSet<>();
        for (Element route : routes) {
            String clock = clocks.getOrDefault(route.get("fromNode"), "");
            Optional<Channel> channel = clock.isEmpty()
                    ? Optional.empty()
                    : nodes.apply(route.get("toNode")).flatMap(node -> channel(route, clock, node));
            channel.filter(found -> targets.add(List.of(clock, found.node(), found.property())))
                    .ifPresentOrElse(
                            found -> clips.computeIfAbsent(clock, name -> new Scene.Animation(new ArrayList<>()))
                                    .channels()
                                    .add(found),
                            () -> losses.dropped(
                                    "X3D routes that do not simply move a Transform",
                                    is(route.get("fromNode"), "TimeSensor") ? 0 : 1));
        }
        return clips;
    }

    private boolean is(String name, String kind) {
        return defined.containsKey(name) && defined.get(name).name().equals(kind);
    }

    private Optional<Channel> channel(Element route, String clock, String node) {
        Optional<Channel.Property> target = Arrays.stream(Channel.Property.values())
                .filter(property -> route.get("toField").replace("set_", "").equals(property.label()))
                .findFirst();
        return target.filter(property -> is(
                                route.get("fromNode"),
                                property == Channel.Property.ROTATION
                                        ? "OrientationInterpolator"
                                        : "PositionInterpolator")
                        && isPlain(route.get("toNode")))
                .flatMap(property -> keys(
                        requireNonNull(defined.get(route.get("fromNode"))),
                        requireNonNull(defined.get(clock)).number("cycleInterval", 1),
                        node,
                        property));
    }

    /** With a centre, a Transform's fields are no longer a node's translation, rotation and scale. */
    private boolean isPlain(String transform) {
        Element element = defined.get(transform);
        return element != null
                && element.name().equals("Transform")
                && Arrays.stream(element.numbers("center")).allMatch(part -> part == 0);
    }

    private static Optional<Channel> keys(
            Element interpolator, double seconds, String node, Channel.Property property) {
        double[] times = Arrays.stream(interpolator.numbers("key"))
                .map(key -> Math.max(0, Math.min(1e30, key * seconds)))
                .toArray();
        float[] numbers = Vectors.floats(interpolator.numbers("keyValue"));
        int width = property.width();
        if (times.length == 0 || numbers.length != times.length * width) {
            return Optional.empty();
        }
        List<float[]> values = IntStream.range(0, times.length)
                .mapToObj(i -> Arrays.copyOfRange(numbers, i * width, (i + 1) * width))
                .map(value ->
                        property == Channel.Property.ROTATION ? Vectors.turn(Arrays.copyOf(value, 3), value[3]) : value)
                .toList();
        return Optional.of(Channel.of(node, property, false, times, values));
    }
}
