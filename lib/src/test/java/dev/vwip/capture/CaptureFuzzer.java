package dev.vwip.capture;

import dev.vwip.capture.Listing.Format;
import dev.vwip.capture.Listing.Option;
import dev.vwip.capture.MessageFilter.Moment;
import dev.vwip.capture.edit.CaptureAnonymiser;
import dev.vwip.capture.edit.CaptureCutter;
import dev.vwip.capture.history.CapturedBubble;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.capture.inspect.CaptureComparison;
import dev.vwip.capture.inspect.CaptureOutcome;
import dev.vwip.capture.inspect.Divergence;
import dev.vwip.capture.inspect.DivergenceFinder;
import dev.vwip.capture.inspect.WorldState;
import dev.vwip.io.BadInputException;
import dev.vwip.load.derive.ScenarioDraft;
import dev.vwip.replay.Replay;
import dev.vwip.replay.ReplayOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** Any bytes as a capture file: containers, link layers, IP, and all that is done with the messages. */
public final class CaptureFuzzer {
    private CaptureFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        CaptureReader reader = new CaptureReader();
        OutputStream nowhere = OutputStream.nullOutputStream();
        try {
            CaptureStats stats = reader.stats(new ByteArrayInputStream(data));
            stats.writeText(nowhere);
            stats.writeJson(nowhere);
            if (stats.summary().datagrams() > 0) {
                reader.print(new ByteArrayInputStream(data), nowhere, Listing.of(Format.TEXT, Option.REDACT));
                investigate(data, reader);
                Replay.read(new ByteArrayInputStream(data), reader, ReplayOptions.of(1, true));
            }
        } catch (BadInputException expected) {
            // This is how bad input is meant to end.
        }
    }

    private static void investigate(byte[] data, CaptureReader reader) throws IOException {
        try (WorldHistory history = WorldHistory.read(new ByteArrayInputStream(data), reader)) {
            for (CapturedBubble bubble : history.bubbles()) {
                WorldState state = new WorldState(history, bubble, history.durationNanos() / 4);
                state.lines();
                state.json();
                new DivergenceFinder(history, bubble, bubble.participants(), Duration.ZERO).find(Divergence::describe);
            }
            CaptureOutcome outcome = new CaptureOutcome(history);
            new CaptureComparison(outcome, outcome).lines();
            for (CapturedBubble bubble : history.bubbles()) {
                new ScenarioDraft(history, bubble, "s");
            }
        }
        CaptureWriter nowhere = CaptureWriter.pcapng(OutputStream.nullOutputStream());
        CaptureAnonymiser.anonymise(new ByteArrayInputStream(data), reader, new byte[1], nowhere);
        Optional<Moment> since = Optional.of(new Moment.Elapsed(Duration.ofMillis(data.length % 100)));
        MessageFilter span = new MessageFilter(Set.of(), Set.of(), Set.of(), since, Optional.empty());
        CaptureCutter.cut(new ByteArrayInputStream(data), reader, span, nowhere);
    }
}
