package dev.vwip.script.render;

import static dev.vwip.io.text.Plural.counted;

import dev.vwip.participant.Participant;
import dev.vwip.script.Screen;
import dev.vwip.script.syntax.Literals;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The map: the avatar's surroundings on the left, and the bubbles on the right. X runs to the right, and -Z up. */
public final class MapPicture implements Screen.Picture {
    private static final double NEAREST_METRES = 5;
    private static final char AWARENESS = '·';
    private static final char EDGE = '#';
    private static final char NEIGHBOUR = '+';

    private final Participant participant;
    private volatile List<BubbleInfo> neighbours = List.of();

    public MapPicture(Participant participant) {
        this.participant = participant;
    }

    /** A bubble that does not say leaves the last list standing. */
    public CompletableFuture<Void> askForNeighbours() {
        return participant.isConnected()
                ? participant
                        .neighbours()
                        .thenAccept(linked -> neighbours = linked)
                        .exceptionally(unanswered -> null)
                : CompletableFuture.completedFuture(null);
    }

    public static Vec3 eye(Participant participant) {
        return participant.find(participant.avatarId()).map(Snapshot::location).orElse(Vec3.ZERO);
    }

    public static List<Snapshot> nearestFirst(Participant participant) {
        Vec3 eye = eye(participant);
        return participant.objects().stream()
                .filter(object -> ObjectText.isInABubble(participant, object))
                .sorted(Comparator.comparingDouble((Snapshot object) -> eye.distance(object.location()))
                        .thenComparing(Snapshot::name))
                .toList();
    }

    @Override
    public List<String> draw(int columns, int rows, double zoom) {
        List<Snapshot> others = nearestFirst(participant).stream()
                .filter(object -> !object.id().equals(participant.avatarId()))
                .toList();
        int farColumns = columns * 2 / 5;
        List<String> near = near(columns - farColumns, rows - 1, others, zoom);
        List<String> far = far(farColumns, rows - 1, others);
        List<String> lines = new ArrayList<>();
        IntStream.range(0, near.size()).forEach(row -> lines.add(near.get(row) + far.get(row)));
        lines.add("@ you  o avatar  * object  " + AWARENESS + " awareness  " + EDGE + " bubble  " + NEIGHBOUR
                + " neighbour  -Z is up");
        return lines;
    }

    private List<String> near(int columns, int rows, List<Snapshot> others, double zoom) {
        Vec3 eye = eye(participant);
        double reachInX =
                extreme(others, object -> Math.abs((double) object.location().x() - eye.x()));
        double reachInZ =
                extreme(others, object -> Math.abs((double) object.location().z() - eye.z()));
        CharacterGrid grid = new CharacterGrid(columns, rows, eye, roundUp(reachInX) / zoom, roundUp(reachInZ) / zoom);
        outlines(grid);
        marks(grid, others);
        grid.label(eye, participant.identifier());
        others.forEach(object -> grid.label(object.location(), ObjectText.name(object)));
        return grid.framed(Literals.point(eye) + ", " + counted(others.size(), "object") + " in view");
    }

    private List<String> far(int columns, int rows, List<Snapshot> others) {
        List<BubbleInfo> bubbles = Stream.concat(Stream.of(participant.bubble()), neighbours.stream())
                .toList();
        double west =
                extreme(bubbles, bubble -> bubble.range() - bubble.center().x());
        double east =
                extreme(bubbles, bubble -> bubble.range() + bubble.center().x());
        double north =
                extreme(bubbles, bubble -> bubble.range() - bubble.center().z());
        double south =
                extreme(bubbles, bubble -> bubble.range() + bubble.center().z());
        Vec3 middle = new Vec3((float) (east - west) / 2, 0, (float) (south - north) / 2);
        CharacterGrid grid = new CharacterGrid(columns, rows, middle, (east + west) / 2, (south + north) / 2);
        outlines(grid);
        marks(grid, others);
        bubbles.forEach(bubble ->
                grid.caption(bubble.center().plus(new Vec3(0, 0, bubble.range() * 0.6f)), bubble.name()));
        return grid.framed(counted(bubbles.size(), "bubble"));
    }

    private static <T> double extreme(List<T> things, ToDoubleFunction<T> reach) {
        return things.stream().mapToDouble(reach).max().orElse(0);
    }

    private void outlines(CharacterGrid grid) {
        BubbleInfo home = participant.bubble();
        grid.circle(eye(participant), awareness(home), AWARENESS);
        neighbours.forEach(bubble -> grid.circle(bubble.center(), bubble.range(), NEIGHBOUR));
        grid.circle(home.center(), home.range(), EDGE);
    }

    private void marks(CharacterGrid grid, List<Snapshot> others) {
        others.forEach(object -> grid.mark(object.location(), ObjectText.isAvatar(object) ? 'o' : '*'));
        grid.mark(eye(participant), '@');
    }

    /** A bubble does not send its default awareness, but perceives that far beyond its own edge. */
    private double awareness(BubbleInfo home) {
        return participant
                .find(participant.avatarId())
                .map(avatar -> avatar.extras().awareness())
                .filter(metres -> metres > 0)
                .orElse(
                        home.perceptionRange() > home.range()
                                ? home.perceptionRange() - home.range()
                                : home.perceptionRange());
    }

    /** To one of a few round sizes, so that the scale holds still while objects move. */
    private static double roundUp(double reach) {
        double metres = Math.max(NEAREST_METRES, reach * 1.05);
        double decade = Math.pow(10, Math.floor(Math.log10(metres)));
        return decade
                * Stream.of(1.0, 1.5, 2.0, 3.0, 5.0, 7.5)
                        .filter(step -> step * decade >= metres)
                        .findFirst()
                        .orElse(10.0);
    }
}
