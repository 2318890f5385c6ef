package dev.vwip.blat.xml;

import static java.util.Objects.requireNonNull;

import dev.vwip.blat.model.SceneGraph;
import dev.vwip.blat.model.SceneGraph.Mesh;
import dev.vwip.blat.model.SceneGraph.Skin;
import dev.vwip.io.text.Excerpt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The references between a document's parts. They may point forwards, so they are checked at its end. */
final class ReferenceChecker {
    private final SceneGraph scene;
    private final XmlErrors errors;
    private final List<Runnable> checks = new ArrayList<>();
    private final Map<String, LineAndColumn> nodePlaces = new HashMap<>();

    ReferenceChecker(SceneGraph scene, XmlErrors errors) {
        this.scene = scene;
        this.errors = errors;
    }

    void defined(String node, LineAndColumn place) {
        nodePlaces.putIfAbsent(node, place);
    }

    String node(StartTag tag, String attribute) {
        return refer(tag, attribute, "node", scene.nodes());
    }

    String material(StartTag tag) {
        return refer(tag, "material", "material", scene.materials());
    }

    String skin(StartTag tag) {
        return refer(tag, "skin", "skin", scene.skins());
    }

    String drawnMesh(StartTag tag) {
        String name = refer(tag, "mesh", "mesh", scene.meshes());
        LineAndColumn place = tag.place;
        checks.add(() -> {
            Mesh mesh = scene.meshes().get(name);
            if (mesh != null && mesh.binding() != null) {
                errors.add(
                        place,
                        "invalid-value",
                        "mesh " + Excerpt.quoted(name) + " is placed by its skin, so no node draws it");
            }
        });
        return name;
    }

    void joint(String skinName, int index, LineAndColumn place) {
        checks.add(() -> {
            Skin skin = scene.skins().get(skinName);
            if (skin != null && index >= skin.joints().size()) {
                errors.add(
                        place,
                        "index-out-of-range",
                        "index " + index + " is out of range: skin " + Excerpt.quoted(skinName) + " has "
                                + skin.joints().size() + " joints, counted from 0");
            }
        });
    }

    private String refer(StartTag tag, String attribute, String kind, Map<String, ?> parts) {
        String name = tag.name(attribute);
        LineAndColumn place = tag.place;
        if (!name.isEmpty() && !parts.containsKey(name)) {
            checks.add(() -> {
                if (!parts.containsKey(name)) {
                    errors.add(place, "unknown-name", "there is no " + kind + " named " + Excerpt.quoted(name));
                }
            });
        }
        return name;
    }

    void check() {
        checks.forEach(Runnable::run);
        Set<String> seen = new HashSet<>();
        scene.nodes().keySet().forEach(node -> climb(node, seen));
    }

    /** Each node is climbed through once, so a chain of any length takes linear time. */
    private void climb(String start, Set<String> seen) {
        List<String> path = new ArrayList<>();
        String name = start;
        while (name != null && scene.nodes().containsKey(name) && seen.add(name)) {
            path.add(name);
            name = scene.nodes().get(name).parent();
        }
        int again = path.indexOf(name);
        if (again >= 0) {
            String first = path.get(again);
            String cycle = path.stream().skip(again).limit(8).collect(Collectors.joining(" -> "))
                    + (path.size() - again > 8 ? " -> ..." : "");
            errors.add(
                    requireNonNull(nodePlaces.get(first)),
                    "joint-cycle",
                    "node " + Excerpt.quoted(first) + " is its own ancestor: " + cycle + " -> " + first);
        }
    }
}
