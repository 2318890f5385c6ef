package dev.vwip.blat.importer.collada;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.blat.importer.source.SourceRepair;
import dev.vwip.blat.importer.source.UniqueNames;
import dev.vwip.blat.importer.source.XmlTree;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.blat.model.SceneGraph.Animation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/**
 * Mends two things in COLLADA. Assimp takes white space at the start of a skin's lists for a zero, which gives every
 * vertex its neighbour's weights. And it ignores clips, so each is rewritten as one flat animation and cut afterwards.
 */
public final class ColladaRepair implements SourceRepair {
    private static final String MARKER = "vwip-marker";
    /** Assimp merges animations that move one node each, so every clip also holds this node still. */
    private static final String MARKER_XML = """
            <marker>
              <node id="@" name="@"><translate sid="t">0 0 0</translate></node>
              <source id="@-zero">
                <float_array id="@-array" count="1">0</float_array>
                <technique_common>
                  <accessor source="#@-array" count="1" stride="1"><param name="X" type="float"/></accessor>
                </technique_common>
              </source>
              <sampler id="@-sampler">
                <input semantic="INPUT" source="#@-zero"/><input semantic="OUTPUT" source="#@-zero"/>
              </sampler>
              <channel source="#@-sampler" target="@/t.X"/>
            </marker>""".replace("@", MARKER);

    private final Document document;
    private final Element root;
    private final List<Clip> clips = new ArrayList<>();

    private record Clip(String name, List<Element> animations, float start, float end) {}

    private ColladaRepair(Document document) {
        this.document = document;
        this.root = document.getDocumentElement();
    }

    public static SourceRepair read(Path file) throws IOException {
        ColladaRepair source = new ColladaRepair(XmlTree.read(file));
        for (String list : List.of("vcount", "v")) {
            XmlTree.below(source.root, list)
                    .forEach(element ->
                            element.setTextContent(element.getTextContent().strip()));
        }
        source.findClips();
        if (!source.clips.isEmpty()) {
            source.flattenClips(XmlTree.children(XmlTree.parse(new ByteArrayInputStream(MARKER_XML.getBytes(UTF_8)))
                    .getDocumentElement()));
        }
        return source;
    }

    private void findClips() {
        Map<String, Element> byUrl = new HashMap<>();
        XmlTree.below(root, "animation").forEach(animation -> byUrl.put("#" + animation.getAttribute("id"), animation));
        UniqueNames names = new UniqueNames("animation");
        for (Element clip : XmlTree.below(root, "animation_clip")) {
            List<Element> animations = XmlTree.children(clip).stream()
                    .map(instance -> byUrl.get(instance.getAttribute("url")))
                    .filter(Objects::nonNull)
                    .toList();
            if (!animations.isEmpty()) {
                clips.add(new Clip(
                        names.claim(clip.getAttribute(clip.hasAttribute("name") ? "name" : "id")),
                        animations,
                        XmlTree.number(clip, "start", 0),
                        XmlTree.number(clip, "end", Float.MAX_VALUE)));
            }
        }
        // With no clips, animations share one time line, unless they are alternatives for the same target.
        List<String> targets = XmlTree.below(root, "channel").stream()
                .map(channel -> channel.getAttribute("target"))
                .toList();
        if (clips.isEmpty() && !targets.isEmpty() && new HashSet<>(targets).size() == targets.size()) {
            clips.add(new Clip("animation", XmlTree.below(root, "library_animations"), 0, Float.MAX_VALUE));
        }
    }

    private void flattenClips(List<Element> marker) {
        List<Element> libraries = XmlTree.below(root, "library_animations");
        Element library = XmlTree.add(root, "library_animations");
        for (int i = 0; i < clips.size(); i++) {
            Element flat = XmlTree.add(library, "animation");
            flat.setAttribute("name", "#" + i);
            for (String kind : List.of("sampler", "channel")) {
                clips.get(i).animations().stream()
                        .flatMap(animation -> XmlTree.below(animation, kind).stream())
                        .distinct()
                        .forEach(part -> flat.appendChild(part.cloneNode(true)));
            }
            marker.subList(1, 4).forEach(part -> flat.appendChild(document.importNode(part, true)));
        }
        Element sources = XmlTree.add(library, "animation");
        for (Element old : libraries) {
            XmlTree.below(old, "source").forEach(sources::appendChild);
            old.getParentNode().removeChild(old);
        }
        XmlTree.below(root, "visual_scene")
                .forEach(scene -> scene.appendChild(document.importNode(marker.get(0), true)));
    }

    @Override
    public Optional<Document> mended() {
        return Optional.of(document);
    }

    @Override
    public void finish(SceneGraph scene, Function<String, List<String>> nodes) {
        if (clips.isEmpty()) {
            return;
        }
        nodes.apply(MARKER).forEach(scene.nodes()::remove);
        Map<String, Animation> numbered = new LinkedHashMap<>(scene.animations());
        scene.animations().clear();
        // Assimp puts a prefix before the name that each was given.
        numbered.forEach((name, whole) -> {
            Clip clip = clips.get(Integer.parseInt(name.substring(name.lastIndexOf('#') + 1)));
            scene.animations().put(clip.name(), cut(whole, clip));
        });
    }

    private static Animation cut(Animation whole, Clip clip) {
        // Some exporters write a clip's keys from 0, and still give its place on their own time line.
        if (Math.abs(whole.seconds() - (clip.end() - clip.start())) < 1e-3) {
            return whole;
        }
        float end = clip.end() > clip.start() ? clip.end() : Float.MAX_VALUE;
        return new Animation(whole.channels().stream()
                .map(channel -> channel.cut(Math.max(0, clip.start()), end))
                .toList());
    }
}
