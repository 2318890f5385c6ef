package dev.vwip.capture.history;

import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.CaptureSummary;
import dev.vwip.capture.Endpoint;
import dev.vwip.capture.MessageFilter.Moment;
import dev.vwip.capture.decode.CaptureDecoder;
import dev.vwip.capture.decode.MessageSink;
import dev.vwip.capture.decode.MessageView;
import dev.vwip.capture.decode.PacketView;
import dev.vwip.capture.decode.ProblemReporter;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.wire.BubbleInfo;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A capture that has been read once: its bubbles, connections and messages, and the views that these give. The messages
 * are in temporary files until it is closed, so the heap does not grow with their number. Any thread may use it.
 *
 * <p>A <i>position</i> is a count of messages that have passed: 0 is before the first, and n is just after number n.
 *
 * <pre>{@code
 * try (WorldHistory history = WorldHistory.read(in, new CaptureReader())) {
 *     long position = history.positionAt(1_500_000_000L);
 *     List<Snapshot> seen = history.view(history.participant("bob", position), position).objects();
 * }
 * }</pre>
 */
public final class WorldHistory implements Closeable {
    /** Takes messages in order. */
    @FunctionalInterface
    public interface Listener {
        void message(LoggedMessage message) throws IOException;
    }

    private final CaptureSurvey survey;
    private final CaptureSummary summary;
    private final List<CapturedBubble> bubbles;
    private final Map<Endpoint, CapturedBubble> byAddress;

    private WorldHistory(CaptureSurvey survey, CaptureSummary summary) throws IOException {
        this.survey = survey;
        this.summary = summary;
        this.bubbles = survey.finish();
        this.byAddress = bubbles.stream().collect(Collectors.toMap(CapturedBubble::address, bubble -> bubble));
    }

    /** Reads with the reader's ports and tables. A damaged capture gives what came before the damage. */
    public static WorldHistory read(InputStream capture, CaptureReader reader) throws IOException {
        return read(capture, reader, message -> {});
    }

    /** The same, and shows each message and datagram to a sink as well. */
    public static WorldHistory read(InputStream capture, CaptureReader reader, MessageSink also) throws IOException {
        CaptureSurvey survey = new CaptureSurvey(reader.tables());
        MessageSink both = new MessageSink() {
            @Override
            public void message(MessageView message) throws IOException {
                survey.message(message);
                also.message(message);
            }

            @Override
            public void packet(PacketView packet) throws IOException {
                survey.packet(packet);
                also.packet(packet);
            }
        };
        try {
            return new WorldHistory(
                    survey,
                    new CaptureDecoder(reader.ports(), new ProblemReporter(reader.problems()), both).read(capture));
        } catch (IOException | RuntimeException e) {
            survey.log.close();
            throw e;
        }
    }

    public CaptureSummary summary() {
        return summary;
    }

    /** How many there are, which is the last position. */
    public long messages() {
        return survey.log.count();
    }

    /** The time of the capture's first packet, from which all others count. */
    public Instant startTime() {
        return Instant.EPOCH.plusNanos(survey.startEpochNanos);
    }

    /** The time of the last message. */
    public long durationNanos() {
        return survey.nanos;
    }

    /** Those that participants are connected to, in the order in which they first appear. */
    public List<CapturedBubble> bubbles() {
        return bubbles;
    }

    /** What the bubbles at the ends of links say of themselves, by the address of that end. */
    public Map<Endpoint, BubbleInfo> linkedBubbles() {
        return Collections.unmodifiableMap(survey.linked);
    }

    /** Participants and links, in the order in which they first appear. */
    public List<CapturedPeer> connections() {
        return Collections.unmodifiableList(survey.peers);
    }

    /** The one that a flow with this connection number belongs to, if it carried a message. */
    public @Nullable CapturedPeer connection(int flowConnection) {
        return survey.byConnection.get(flowConnection);
    }

    /** The bubble of a participant; not of a link. */
    public CapturedBubble bubbleOf(CapturedPeer participant) {
        return Objects.requireNonNull(byAddress.get(participant.bubbleAddress()));
    }

    /** Those that the capture carries anywhere, and those that the reader had, by fingerprint. */
    public Map<UUID, Table> tables() {
        return Collections.unmodifiableMap(survey.tables);
    }

    public EarlierObjects earlierObjects() {
        return survey.earlier;
    }

    /** The bubble with this name, {@code HOST:PORT} or port; for the empty word, the one with the most messages. */
    public CapturedBubble bubble(String word) {
        return bubbles.stream()
                .filter(bubble -> word.isEmpty() || bubble.isCalled(word))
                .max(Comparator.comparingLong(CapturedBubble::messages))
                .orElseThrow(() -> unknown("bubble", word, bubbles.stream()));
    }

    /** Every connection of the participant with this name, {@code HOST:PORT}, host or port. There is at least one. */
    public List<CapturedPeer> participants(String word) {
        List<CapturedPeer> all =
                survey.peers.stream().filter(peer -> !peer.link).toList();
        List<CapturedPeer> named =
                all.stream().filter(peer -> peer.isCalled(word)).toList();
        if (named.isEmpty()) {
            throw unknown("participant", word, all.stream());
        }
        return named;
    }

    /** Of that participant's connections, the latest that is open at a position, or else the nearest before or after. */
    public CapturedPeer participant(String word, long position) {
        return participant(word, position, peer -> true);
    }

    /** The same, of those connections that pass a test. */
    public CapturedPeer participant(String word, long position, Predicate<CapturedPeer> among) {
        List<CapturedPeer> named = participants(word).stream().filter(among).toList();
        if (named.isEmpty()) {
            throw new BadInputException("'" + word + "' is never connected to that bubble");
        }
        if (named.stream().map(CapturedPeer::label).distinct().count() > 1) {
            throw new BadInputException("'" + word + "' could be any of " + labels(named.stream()));
        }
        return Collections.max(
                named,
                Comparator.comparing((CapturedPeer peer) -> peer.isOpenAt(position))
                        .thenComparing(peer -> peer.first <= position)
                        .thenComparing(peer -> peer.first <= position ? peer.first : -peer.first));
    }

    /** So long after the first packet. It may lie before or after the capture. */
    public long nanosOf(Moment moment) {
        Duration time = moment instanceof Moment.Elapsed elapsed
                ? elapsed.time()
                : Duration.between(startTime(), ((Moment.At) moment).time());
        return TimeUnit.NANOSECONDS.convert(time);
    }

    /** The position at a time: the messages at that very time have passed. */
    public long positionAt(long nanos) throws IOException {
        return survey.log.countAt(nanos);
    }

    /** The time of the last message that has passed at a position, or 0. */
    public long nanosAt(long position) throws IOException {
        List<LoggedMessage> last = window(Math.min(position, messages()), 1);
        return last.isEmpty() ? 0 : last.get(0).nanos();
    }

    /** Up to so many messages, from the one with this number on. */
    public List<LoggedMessage> window(long first, int count) throws IOException {
        List<LoggedMessage> window = new ArrayList<>();
        play(first, first + count - 1, window::add);
        return window;
    }

    /** Hands over the messages from one number to another, both included. */
    public void play(long first, long last, Listener listener) throws IOException {
        survey.log.read(first, last, peer -> true, listener);
    }

    /** The same, for only those that a viewpoint hears. */
    public void play(Viewpoint viewpoint, long first, long last, Listener listener) throws IOException {
        if (viewpoint instanceof CapturedPeer peer) {
            survey.log.read(Math.max(first, peer.first), Math.min(last, peer.last), peer::hears, listener);
        } else {
            survey.log.read(first, last, viewpoint::hears, listener);
        }
    }

    /** The empty view before the first message. */
    public HistoryView start(Viewpoint viewpoint) {
        return viewpoint instanceof CapturedPeer peer
                ? new ToldView(peer, survey.tables, survey.earlier)
                : start((CapturedBubble) viewpoint);
    }

    public BubbleSideView start(CapturedBubble bubble) {
        return new BubbleSideView(bubble, survey.tables, survey.earlier);
    }

    /** Plays a view on to a position that is not before its own, and returns it. */
    public <V extends HistoryView> V advance(V view, long position) throws IOException {
        long target = Math.max(0, Math.min(position, messages()));
        if (target < view.position()) {
            throw new IllegalArgumentException("a view cannot play backwards");
        }
        play(view.viewpoint(), view.position() + 1, target, view::apply);
        view.passTo(target);
        return view;
    }

    /** Plays from the start. For many moments of one history, a {@link SeekIndex} is quicker. */
    public HistoryView view(Viewpoint viewpoint, long position) throws IOException {
        return advance(start(viewpoint), position);
    }

    @Override
    public void close() throws IOException {
        survey.log.close();
    }

    private static BadInputException unknown(String kind, String word, Stream<? extends Viewpoint> known) {
        String labels = labels(known);
        return new BadInputException(
                labels.isEmpty()
                        ? "no participant is connected to a bubble in this capture"
                        : "no " + kind + " is called '" + word + "' in this capture; it has " + labels);
    }

    private static String labels(Stream<? extends Viewpoint> known) {
        return known.map(Viewpoint::label).distinct().limit(10).collect(Collectors.joining(", "));
    }
}
