package dev.vwip.blat;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The references between a document's parts. They may point forwards, so they are checked at its end. */
final class Links {
    private final Scene scene;
    private final Findings findings;
    private final List<Runnable> checks = new ArrayList<>();
    private final Map<String, Place> nodePlaces = new HashMap<>();

    Links(Scene scene, Findings findings) {
        this.scene = scene;
        this.findings = findings;
    }

    void defined(String node, Place place) {
        nodePlaces.putIfAbsent(node, place);
    }

    String node(Tag tag, String attribute) {
        return refer(tag, attribute, "node", scene.nodes());
    }

    String material(Tag tag) {
        return refer(tag, "material", "material", scene.materials());
    }

    String skin(Tag tag) {
        return refer(tag, "skin", "skin", scene.skins());
    }

    String drawnMesh(Tag tag) {
        String name = refer(tag, "mesh", "mesh", scene.meshes());
        Place place = tag.place;
        checks.add(() -> {
            Scene.Mesh mesh = scene.meshes().get(name);
            if (mesh != null && mesh.binding() != null) {
                findings.add(
                        place,
                        "invalid-value",
                        "mesh " + Findings.quote(name) + " is placed by its skin, so no node draws it");
            }
        });
        return name;
    }

    void joint(String skinName, int index, Place place) {
        checks.add(() -> {
            Scene.Skin skin = scene.skins().get(skinName);
            if (skin != null && index >= skin.joints().size()) {
                findings.add(
                        place,
                        "index-out-of-range",
                        "index " + index + " is out of range: skin " + Findings.quote(skinName) + " has "
                                + skin.joints().size() + " joints, counted from 0");
            }
        });
    }

    private String refer(Tag tag, String attribute, String kind, Map<String, ?> parts) {
        String name = tag.name(attribute);
        Place place = tag.place;
        if (!name.isEmpty() && !parts.containsKey(name)) {
            checks.add(() -> {
                if (!parts.containsKey(name)) {
                    findings.add(place, "unknown-name", "there is no " + kind + " named " + Findings.quote(name));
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
            findings.add(
                    requireNonNull(nodePlaces.get(first)),
                    "joint-cycle",
                    "node " + Findings.quote(first) + " is its own ancestor: " + cycle + " -> " + first);
        }
    }
}
