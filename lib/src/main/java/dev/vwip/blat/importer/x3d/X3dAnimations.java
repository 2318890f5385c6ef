package dev.vwip.blat.importer.x3d;

import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.blat.importer.source.UniqueNames;
import dev.vwip.blat.importer.source.XmlTree;
import dev.vwip.blat.model.Channel;
import dev.vwip.blat.model.PackedVectors;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.blat.model.SceneGraph.Animation;
import dev.vwip.blat.xml.NumberSyntax;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/** Makes a clip of each TimeSensor that drives Transforms through position and orientation interpolators. */
final class X3dAnimations {
    private final ImportWarnings warnings;
    /** By the name of the clip. A channel's node is still the DEF of a Transform. */
    private final Map<String, Map<String, Channel>> clips = new LinkedHashMap<>();

    X3dAnimations(ImportWarnings warnings) {
        this.warnings = warnings;
    }

    /**
     * A named Transform with a centre becomes three, so that each field that a route can set is one property of one
     * node: the translation, then the rotation and scale at the centre, then the way back.
     *
     * @return the one that takes the children
     */
    static Element pivoted(Element transform, UniqueNames names) {
        float[] centre = XmlTree.numbers(transform, "center");
        if (!transform.hasAttribute("DEF") || centre.length != 3 || PackedVectors.length(centre, 0, 3) == 0) {
            return transform;
        }
        Element pivot = XmlTree.add(transform, "Transform");
        pivot.setAttribute("DEF", names.claim(transform.getAttribute("DEF") + ".centre"));
        pivot.setAttribute("translation", NumberSyntax.format(centre));
        for (String field : List.of("rotation", "scale", "scaleOrientation")) {
            if (transform.hasAttribute(field)) {
                pivot.setAttributeNode(transform.removeAttributeNode(transform.getAttributeNode(field)));
            }
        }
        transform.removeAttribute("center");
        transform.setAttribute("pivot", pivot.getAttribute("DEF"));
        Element back = XmlTree.add(pivot, "Transform");
        back.setAttribute("translation", NumberSyntax.format(PackedVectors.floats(new Vector3d(centre).negate())));
        return back;
    }

    /**
     * @param defined a file's nodes, by DEF
     * @param copies what its grouping nodes became, by DEF
     */
    void read(List<Element> routes, Map<String, Element> defined, Map<String, List<Element>> copies, float radians) {
        Map<String, List<Element>> clocks = new HashMap<>();
        List<Element> others = new ArrayList<>();
        for (Element route : routes) {
            Element from = defined.get(route.getAttribute("fromNode"));
            if (from != null
                    && from.getTagName().equals("TimeSensor")
                    && route.getAttribute("toField").endsWith("fraction")) {
                clocks.computeIfAbsent(route.getAttribute("toNode"), name -> new ArrayList<>())
                        .add(from);
            } else {
                others.add(route);
            }
        }
        for (Element route : others) {
            boolean kept = false;
            for (Element clock : clocks.getOrDefault(route.getAttribute("fromNode"), List.of())) {
                Optional<Channel> keys = keys(route, defined.get(route.getAttribute("fromNode")), clock, radians);
                for (Element target : copies.getOrDefault(route.getAttribute("toNode"), List.of())) {
                    keys.ifPresent(channel -> add(clock.getAttribute("DEF"), target, channel));
                    kept |= keys.isPresent();
                }
            }
            warnings.dropped("X3D routes that do not move a Transform in time", kept ? 0 : 1);
        }
    }

    private void add(String clip, Element transform, Channel keys) {
        boolean atPivot = keys.property() != Channel.Property.TRANSLATION && transform.hasAttribute("pivot");
        String node = transform.getAttribute(atPivot ? "pivot" : "DEF");
        clips.computeIfAbsent(clip, name -> new LinkedHashMap<>()).put(keys.property() + node, keys.on(node));
    }

    private static Optional<Channel> keys(Element route, @Nullable Element interpolator, Element clock, float radians) {
        for (Channel.Property property : Channel.Property.values()) {
            String kind = property == Channel.Property.ROTATION ? "OrientationInterpolator" : "PositionInterpolator";
            if (interpolator != null
                    && interpolator.getTagName().equals(kind)
                    && route.getAttribute("toField").replace("set_", "").equals(property.label())) {
                return keys(interpolator, property, XmlTree.number(clock, "cycleInterval", 1), radians);
            }
        }
        return Optional.empty();
    }

    private static Optional<Channel> keys(
            Element interpolator, Channel.Property property, double seconds, double radians) {
        float[] fractions = XmlTree.numbers(interpolator, "key");
        float[] numbers = XmlTree.numbers(interpolator, "keyValue");
        int width = property.width();
        if (fractions.length == 0 || numbers.length != fractions.length * width) {
            return Optional.empty();
        }
        double[] times = IntStream.range(0, fractions.length)
                .mapToDouble(i -> Math.max(0, Math.min(1e30, fractions[i] * seconds)))
                .toArray();
        List<float[]> values = IntStream.range(0, times.length)
                .mapToObj(i -> Arrays.copyOfRange(numbers, i * width, (i + 1) * width))
                .map(value -> property == Channel.Property.ROTATION ? quaternion(value, radians) : value)
                .toList();
        return Optional.of(Channel.of("", property, false, times, values));
    }

    /** X3D gives an axis and an angle. With no axis it is no turn. */
    private static float[] quaternion(float[] turn, double radians) {
        Vector3d axis = new Vector3d(turn);
        return PackedVectors.floats(
                axis.length() == 0 ? new Quaterniond() : new Quaterniond().fromAxisAngleRad(axis, turn[3] * radians));
    }

    void addTo(SceneGraph scene, Function<String, List<String>> nodes) {
        UniqueNames names = new UniqueNames("animation");
        clips.forEach((name, byTarget) -> {
            List<Channel> channels = byTarget.values().stream()
                    .flatMap(channel -> nodes.apply(channel.node()).stream().map(channel::on))
                    .toList();
            if (!channels.isEmpty()) {
                scene.animations().put(names.claim(name), new Animation(channels));
            }
        });
    }
}
