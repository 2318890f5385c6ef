package dev.vwip.replay;

import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.CaptureSummary;
import dev.vwip.io.BadInputException;
import dev.vwip.replay.live.ReplayRun;
import dev.vwip.replay.recorded.RecordedBubble;
import dev.vwip.replay.recorded.RecordedCapture;
import dev.vwip.transport.Node;
import dev.vwip.wire.MxpUrl;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/**
 * The participants of one recorded bubble, ready to be acted out against a live one.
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

    private final RecordedCapture recording;
    private final RecordedBubble bubble;
    private final ReplayOptions options;
    private final CaptureSummary summary;

    private Replay(RecordedCapture recording, ReplayOptions options, CaptureSummary summary) {
        this.recording = recording;
        this.bubble = recording.choose(options.bubble());
        this.options = options;
        this.summary = summary;
        if (options.verify() && bubble.participantIds.isEmpty()) {
            throw new BadInputException("the capture has no answer to a join, so there is nothing to verify against");
        }
        if ((long) bubble.participants.size() * options.copies() > MAX_PARTICIPANTS) {
            throw new BadInputException(options.copies() + " times " + bubble.participants.size()
                    + " participants are more than the " + MAX_PARTICIPANTS + " that one replay can act out");
        }
    }

    /** Reads a whole capture. It is a {@link BadInputException} if nobody joins a bubble in it. */
    public static Replay read(InputStream capture, CaptureReader reader, ReplayOptions options) throws IOException {
        RecordedCapture recording = new RecordedCapture(options);
        return new Replay(recording, options, reader.read(capture, recording::add));
    }

    public CaptureSummary summary() {
        return summary;
    }

    /** The recorded bubble's name and address, for people. */
    public String bubble() {
        return RecordedCapture.label(bubble);
    }

    /** The same for the capture's other bubbles, which are not replayed. */
    public List<String> otherBubbles() {
        return recording.others(bubble);
    }

    /** The messages on links between bubbles, and on connections whose join is not in the capture. */
    public long messagesLeftOut() {
        return recording.unattached();
    }

    /** How many participants one copy has. */
    public int participants() {
        return bubble.participants.size();
    }

    /** From the first join to the last leave, as recorded. */
    public Duration duration() {
        return Duration.ofNanos(bubble.durationNanos());
    }

    /**
     * Prepares a run, which starts once each of its participants is driven.
     *
     * @param address where {@code url} is reached
     * @param random picks session ids and the ids of copies; outside tests it must be a secure one
     */
    public Run against(MxpUrl url, InetSocketAddress address, RandomGenerator random) {
        return new Run(new ReplayRun(bubble, options, address, url, random));
    }

    /** One replay against one bubble. */
    public static final class Run {
        private final ReplayRun run;

        private Run(ReplayRun run) {
            this.run = run;
        }

        /** Each needs an address of its own. They may be driven by different threads. */
        public List<Node> participants() {
            return List.copyOf(run.participants);
        }

        /** Completes when every participant has left. */
        public CompletableFuture<ReplayReport> finished() {
            return run.finished;
        }

        /** How many messages there are to send. */
        public long messages() {
            return run.recordedBubble.stepCount * run.options.copies();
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
