package dev.vwip.capture;

import dev.vwip.wire.MessageType;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * Which messages to show. A message must meet every condition that is given, and any one member of each set.
 *
 * @param peers a sender or receiver: {@code HOST:PORT}, an address, a port, or the name that it joined or attached with
 * @param objects an object that the message mentions: its name, id or index
 * @param since the first moment to show
 * @param until the first moment not to show
 */
public record MessageFilter(
        Set<MessageType> types,
        Set<String> peers,
        Set<String> objects,
        Optional<Moment> since,
        Optional<Moment> until) {
    public static final MessageFilter ALL =
            new MessageFilter(Set.of(), Set.of(), Set.of(), Optional.empty(), Optional.empty());

    public MessageFilter {
        types = Set.copyOf(types);
        peers = Set.copyOf(peers);
        objects = Set.copyOf(objects);
    }

    /** A time in a capture. */
    public sealed interface Moment {
        /** So long after the capture's first packet. */
        record Elapsed(Duration time) implements Moment {}

        /** By the recorder's clock. */
        record At(Instant time) implements Moment {}
    }
}
