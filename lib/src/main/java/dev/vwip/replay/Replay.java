package dev.vwip.replay;

import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.CaptureSummary;
import dev.vwip.capture.Endpoint;
import dev.vwip.capture.history.CapturedBubble;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.io.BadInputException;
import dev.vwip.replay.live.ReplayRun;
import dev.vwip.replay.recorded.CrowdReader;
import dev.vwip.replay.recorded.RecordedCrowd;
import dev.vwip.table.Table;
import dev.vwip.transport.Node;
import dev.vwip.wire.MxpUrl;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The participants of one recorded bubble or of several linked ones, ready to be acted out against live ones.
 *
 * <pre>{@code
 * Replay replay = Replay.read(in, new CaptureReader(), ReplayOptions.of(1, true));
 * Replay.Run run = replay.against(url, url.resolve(), new SecureRandom());
 * for (Node participant : run.participants()) {
 *     network.connect(url.resolve(), participant);
 * }
 * ReplayReport report = Network.await(run.finished());
 * }</pre>
 */
public final class Replay {
    /** Each takes a socket. */
    public static final int MAX_PARTICIPANTS = 10_000;

    private final RecordedCrowd crowd;
    private final ReplayOptions options;
    private final CaptureSummary summary;
    private final List<String> bubbles;
    private final List<String> otherBubbles = new ArrayList<>();

    private Replay(WorldHistory history, List<CapturedBubble> chosen, ReplayOptions options) throws IOException {
        this.crowd = new CrowdReader(history, chosen, options.verify()).read();
        this.options = options;
        this.summary = history.summary();
        this.bubbles = chosen.stream().map(Replay::label).toList();
        history.bubbles().stream()
                .filter(bubble -> !chosen.contains(bubble))
                .map(Replay::label)
                .forEach(otherBubbles::add);
        history.linkedBubbles().forEach((address, linked) -> {
            if (history.bubbles().stream()
                    .noneMatch(bubble -> bubble.name().equals(linked.name())
                            || bubble.address().equals(address))) {
                otherBubbles.add(label(linked.name(), address));
            }
        });
        if (options.verify() && crowd.participantIds.isEmpty()) {
            throw new BadInputException("the capture has no answer to a join, so there is nothing to verify against");
        }
        if ((long) crowd.participants.size() * options.copies() > MAX_PARTICIPANTS) {
            throw new BadInputException(options.copies() + " times " + crowd.participants.size()
                    + " participants are more than the " + MAX_PARTICIPANTS + " that one replay can act out");
        }
    }

    /** Reads a whole capture. It is a {@link BadInputException} if no participant is connected to a bubble in it. */
    public static Replay read(InputStream capture, CaptureReader reader, ReplayOptions options) throws IOException {
        return read(capture, reader, options, List.of(options.bubble()));
    }

    /**
     * Reads a whole capture, for as many live bubbles as there are words.
     *
     * @param bubbles each as {@link ReplayOptions#bubble}, which is not used. Of several, an empty one stands for the
     *     earliest in the capture that is not chosen yet
     */
    public static Replay read(InputStream capture, CaptureReader reader, ReplayOptions options, List<String> bubbles)
            throws IOException {
        List<Table> tables = Stream.concat(reader.tables().stream(), options.tables().stream())
                .toList();
        try (WorldHistory history =
                WorldHistory.read(capture, new CaptureReader(reader.ports(), tables, reader.problems()))) {
            return new Replay(history, choose(history, bubbles), options);
        }
    }

    private static List<CapturedBubble> choose(WorldHistory history, List<String> words) {
        if (history.bubbles().isEmpty()) {
            throw new BadInputException("nobody joins a bubble in this capture, so there is no participant to replay");
        }
        Deque<CapturedBubble> unnamed = new ArrayDeque<>(history.bubbles());
        for (String word : words) {
            if (!word.isEmpty() && unnamed.stream().noneMatch(bubble -> bubble.isCalled(word))) {
                throw new BadInputException("nobody joins '" + word + "' in this capture; it has " + labels(unnamed));
            } else if (!word.isEmpty()) {
                unnamed.remove(history.bubble(word));
            }
        }
        if (words.size() > history.bubbles().size()) {
            throw new BadInputException(
                    words.size() + " live bubbles are given, and participants only join " + labels(history.bubbles()));
        }
        return words.stream()
                .map(word -> word.isEmpty() && words.size() > 1 ? unnamed.remove() : history.bubble(word))
                .toList();
    }

    private static String labels(Collection<CapturedBubble> bubbles) {
        return bubbles.stream().limit(10).map(Replay::label).collect(Collectors.joining(", "));
    }

    private static String label(CapturedBubble bubble) {
        return label(bubble.name(), bubble.address());
    }

    private static String label(String name, Endpoint address) {
        return (name.isEmpty() ? "the bubble" : name) + " at " + address;
    }

    public CaptureSummary summary() {
        return summary;
    }

    /** The name and address of each recorded bubble that is replayed, for people. */
    public String bubble() {
        return String.join(" and ", bubbles);
    }

    /** The same for the capture's other bubbles, which are not replayed. */
    public List<String> otherBubbles() {
        return List.copyOf(otherBubbles);
    }

    /** The messages on links between bubbles, and the changes to objects whose type the capture does not give. */
    public long messagesLeftOut() {
        return crowd.leftOut;
    }

    /** How many participants one copy has. */
    public int participants() {
        return crowd.participants.size();
    }

    /** How many of those joined before the capture began, so that their joins and objects are made up from what it shows. */
    public long participantsJoinedEarlier() {
        return crowd.participants.stream()
                .filter(participant -> participant.peer.joinedEarlier())
                .count();
    }

    /** From the first join to the last leave, as recorded. */
    public Duration duration() {
        return Duration.ofNanos(crowd.durationNanos());
    }

    /**
     * Prepares a run, which starts once each of its participants is driven.
     *
     * @param address where {@code url} is reached
     * @param random picks session ids and the ids of copies; outside tests it must be a secure one
     */
    public Run against(MxpUrl url, InetSocketAddress address, RandomGenerator random) {
        return against(List.of(url), List.of(address), random);
    }

    /** The same, with a live bubble for each one that was read. They must be linked and placed as the recorded ones were. */
    public Run against(List<MxpUrl> urls, List<InetSocketAddress> addresses, RandomGenerator random) {
        if (urls.size() != bubbles.size() || addresses.size() != bubbles.size()) {
            throw new IllegalArgumentException("it takes a URL and an address for each of " + bubbles);
        }
        return new Run(new ReplayRun(crowd, options, List.copyOf(addresses), List.copyOf(urls), random));
    }

    /** One replay. */
    public static final class Run {
        private final ReplayRun run;

        private Run(ReplayRun run) {
            this.run = run;
        }

        /** Each needs an address of its own. They may be driven by different threads. */
        public List<Node> participants() {
            return List.copyOf(run.participants);
        }

        /** In the same order, the address that each of them connects to. */
        public List<InetSocketAddress> targets() {
            return run.targets();
        }

        /** Completes when every participant has left. */
        public CompletableFuture<ReplayReport> finished() {
            return run.finished;
        }

        /** How many messages there are to send. */
        public long messages() {
            return run.crowd.stepCount * run.options.copies();
        }

        /** How many of them have been sent or skipped. */
        public long messagesDone() {
            synchronized (run) {
                return Math.min(messages(), run.counts.sent + run.counts.skipped);
            }
        }

        /** Makes every participant leave now. */
        public void stop() {
            synchronized (run) {
                run.stop();
            }
        }
    }
}
