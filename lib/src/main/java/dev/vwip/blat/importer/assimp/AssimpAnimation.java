package dev.vwip.blat.importer.assimp;

import static java.util.Objects.requireNonNull;

import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.blat.model.Channel;
import dev.vwip.blat.model.PackedVectors;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.blat.model.SceneGraph.Animation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIAnimation;
import org.lwjgl.assimp.AINodeAnim;
import org.lwjgl.assimp.AIVectorKey;
import org.lwjgl.assimp.Assimp;

/** Copies one of Assimp's animations, in seconds. */
final class AssimpAnimation {
    /** What Assimp's own viewer assumes where a file gives no rate. */
    private static final double DEFAULT_TICKS_PER_SECOND = 25;

    private static final int SAMPLES_PER_SPLINE = 8;

    private final AIAnimation source;
    private final SceneGraph scene;
    private final Function<String, Optional<String>> nodes;
    private final ImportWarnings warnings;
    private final List<Track> tracks = new ArrayList<>();
    private final Set<String> animated = new HashSet<>();

    private record Key(double seconds, float[] value, int interpolation) {}

    private record Track(String node, Channel.Property property, List<Key> keys) {}

    AssimpAnimation(
            AIAnimation source, SceneGraph scene, Function<String, Optional<String>> nodes, ImportWarnings warnings) {
        this.source = source;
        this.scene = scene;
        this.nodes = nodes;
        this.warnings = warnings;
    }

    /** Keys before time 0 move the whole clip later. Channels that only hold the rest pose are left out. */
    Optional<Animation> convert() {
        warnings.dropped(
                "channels that animate morph targets or vertices",
                (long) source.mNumMorphMeshChannels() + source.mNumMeshChannels());
        for (AINodeAnim channel : AssimpStructs.list(source.mChannels(), AINodeAnim::create)) {
            nodes.apply(AssimpStructs.text(channel.mNodeName()))
                    .filter(animated::add)
                    .ifPresentOrElse(
                            node -> read(node, channel),
                            () -> warnings.dropped("channels of absent or already animated nodes", 1));
        }
        double start = Math.min(
                0,
                tracks.stream()
                        .mapToDouble(track -> track.keys().get(0).seconds())
                        .min()
                        .orElse(0));
        List<Channel> channels = new ArrayList<>(
                tracks.stream().map(track -> channel(track, start)).toList());
        Optional<Channel> longest = channels.stream().max(Comparator.comparing(Channel::end));
        channels.removeIf(this::holdsRestPose);
        longest.filter(channel -> channel.end() > new Animation(channels).seconds())
                .ifPresent(channels::add);
        return channels.isEmpty() ? Optional.empty() : Optional.of(new Animation(channels));
    }

    private void read(String node, AINodeAnim channel) {
        add(node, Channel.Property.TRANSLATION, vectors(channel.mPositionKeys()));
        add(
                node,
                Channel.Property.ROTATION,
                AssimpStructs.stream(channel.mRotationKeys())
                        .map(key ->
                                new Key(seconds(key.mTime()), AssimpStructs.floats(key.mValue()), key.mInterpolation()))
                        .toList());
        add(node, Channel.Property.SCALE, vectors(channel.mScalingKeys()));
    }

    private List<Key> vectors(AIVectorKey.@Nullable Buffer keys) {
        return AssimpStructs.stream(keys)
                .map(key -> new Key(seconds(key.mTime()), AssimpStructs.floats(key.mValue()), key.mInterpolation()))
                .toList();
    }

    private double seconds(double ticks) {
        return ticks / (source.mTicksPerSecond() > 0 ? source.mTicksPerSecond() : DEFAULT_TICKS_PER_SECOND);
    }

    private void add(String node, Channel.Property property, List<Key> given) {
        boolean spline = given.size() >= 3 && given.get(0).interpolation() == Assimp.aiAnimInterpolation_Cubic_Spline;
        List<Key> keys = spline ? sampled(given) : given;
        List<Key> usable = keys.stream()
                .filter(key -> Math.abs(key.seconds()) < 1e30
                        && Double.isFinite(PackedVectors.length(key.value(), 0, property.width())))
                .filter(key -> property != Channel.Property.ROTATION || PackedVectors.length(key.value(), 0, 4) > 0)
                .sorted(Comparator.comparingDouble(Key::seconds))
                .toList();
        warnings.dropped("keys that are not finite, or are no rotation", keys.size() - usable.size());
        if (!usable.isEmpty()) {
            tracks.add(new Track(node, property, usable));
        }
    }

    /** A spline comes as threes: the tangent in, the value, the tangent out. */
    private List<Key> sampled(List<Key> spline) {
        warnings.dropped("cubic splines, in favour of " + SAMPLES_PER_SPLINE + " linear keys for each span", 1);
        List<Key> keys = new ArrayList<>();
        for (int at = 1; at + 3 < spline.size(); at += 3) {
            for (int i = 0; i < SAMPLES_PER_SPLINE; i++) {
                keys.add(hermite(spline.subList(at, at + 4), (double) i / SAMPLES_PER_SPLINE));
            }
        }
        keys.add(spline.get(spline.size() - 2));
        return keys;
    }

    private static Key hermite(List<Key> span, double t) {
        double seconds = span.get(3).seconds() - span.get(0).seconds();
        double arrived = t * t * (3 - 2 * t);
        float[] ends =
                PackedVectors.mix(span.get(0).value(), 1 - arrived, span.get(3).value(), arrived);
        float[] tangents = PackedVectors.mix(
                span.get(1).value(), t * (1 - t) * (1 - t), span.get(2).value(), t * t * (t - 1));
        return new Key(
                span.get(0).seconds() + t * seconds,
                PackedVectors.mix(ends, 1, tangents, seconds),
                Assimp.aiAnimInterpolation_Linear);
    }

    private static Channel channel(Track track, double start) {
        List<Key> keys = track.keys();
        return Channel.of(
                track.node(),
                track.property(),
                keys.get(0).interpolation() == Assimp.aiAnimInterpolation_Step,
                keys.stream().mapToDouble(key -> key.seconds() - start).toArray(),
                keys.stream().map(Key::value).toList());
    }

    private boolean holdsRestPose(Channel channel) {
        float[] rest = requireNonNull(scene.nodes().get(channel.node())).rest().get(channel.property());
        return IntStream.range(0, channel.times().length)
                .allMatch(i -> PackedVectors.largestDifference(channel.key(i), rest) < 1e-6);
    }
}
