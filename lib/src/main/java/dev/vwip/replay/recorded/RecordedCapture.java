package dev.vwip.replay.recorded;

import dev.vwip.capture.CapturedMessage;
import dev.vwip.capture.Endpoint;
import dev.vwip.io.BadInputException;
import dev.vwip.replay.ReplayOptions;
import dev.vwip.table.Table;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Mxp;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Sorts a capture's messages by bubble and participant, in one pass and within one memory budget. */
public final class RecordedCapture {
    /** About a million movements. */
    static final int MAX_HELD_BYTES = 128 << 20;

    private static final int OVERHEAD_BYTES = 90;
    private static final int PARTICIPANT_BYTES = 4000;

    final Map<UUID, Table> tables = new HashMap<>();
    final boolean verifying;

    private final Map<Endpoint, RecordedBubble> bubbles = new LinkedHashMap<>();
    private final Map<Endpoint, String> linkedBubbles = new LinkedHashMap<>();
    private final Map<Integer, Joined> connections = new HashMap<>();
    private long heldBytes;
    private long unattached;

    private record Joined(RecordedBubble bubble, RecordedParticipant participant, Endpoint address) {}

    public RecordedCapture(ReplayOptions options) {
        verifying = options.verify();
        options.tables().forEach(table -> tables.put(table.fingerprint(), table));
    }

    public void add(CapturedMessage captured) {
        if (captured.message() instanceof Mxp.JoinRequest join) {
            hold(PARTICIPANT_BYTES);
            RecordedBubble bubble =
                    bubbles.computeIfAbsent(captured.to(), to -> new RecordedBubble(this, to, captured.epochNanos()));
            connections.put(captured.connection(), new Joined(bubble, bubble.enter(join), captured.from()));
        }
        Joined joined = connections.get(captured.connection());
        if (joined == null) {
            outside(captured);
        } else if (captured.from().equals(joined.address)) {
            joined.bubble.fromParticipant(joined.participant, captured);
        } else {
            joined.bubble.fromBubble(joined.participant, captured);
        }
    }

    /** The bubble that is asked for, or else the one whose participants sent most. */
    public RecordedBubble choose(String wanted) {
        if (bubbles.isEmpty()) {
            throw new BadInputException("nobody joins a bubble in this capture, so there is no participant to replay");
        }
        RecordedBubble bubble = bubbles.values().stream()
                .filter(each -> wanted.isEmpty() || names(each).contains(wanted))
                .max(Comparator.comparingLong(each -> each.stepCount))
                .orElseThrow(() -> new BadInputException("nobody joins '" + wanted + "' in this capture; it has "
                        + String.join(
                                ", ",
                                bubbles.values().stream()
                                        .limit(10)
                                        .map(RecordedCapture::label)
                                        .toList())));
        bubble.finish();
        return bubble;
    }

    /** The capture's other bubbles, whether somebody joined them or they only linked up. */
    public List<String> others(RecordedBubble chosen) {
        List<String> labels = new ArrayList<>();
        bubbles.values().stream().filter(bubble -> !bubble.equals(chosen)).forEach(bubble -> labels.add(label(bubble)));
        linkedBubbles.forEach((address, name) -> {
            if (bubbles.values().stream()
                    .noneMatch(bubble -> bubble.name.equals(name) || bubble.address.equals(address))) {
                labels.add(label(name, address));
            }
        });
        return labels;
    }

    /** How many messages belong to links, or to connections that were open before the capture began. */
    public long unattached() {
        return unattached;
    }

    void hold(int bytes) {
        heldBytes += bytes + OVERHEAD_BYTES;
        if (heldBytes > MAX_HELD_BYTES) {
            throw new BadInputException("too large to replay: what its participants send"
                    + (verifying ? " and see" : "") + " takes over 128 MiB; cut it with `capture decode --until`");
        }
    }

    /** An unsound table is replayed as it is, for the bubble to refuse again. */
    Optional<UUID> learn(Extension.SchemaTable message) {
        try {
            Table table = Table.fromBytes(message.table());
            heldBytes += tables.putIfAbsent(table.fingerprint(), table) == null ? 30L * message.table().length : 0;
            return Optional.of(table.fingerprint());
        } catch (BadInputException e) {
            return Optional.empty();
        } finally {
            hold(0);
        }
    }

    public static String label(RecordedBubble bubble) {
        return label(bubble.name, bubble.address);
    }

    private static String label(String name, Endpoint address) {
        return (name.isEmpty() ? "the bubble" : name) + " at " + address;
    }

    private static List<String> names(RecordedBubble bubble) {
        return List.of(bubble.name, bubble.address.toString(), Integer.toString(bubble.address.port()));
    }

    private void outside(CapturedMessage captured) {
        unattached++;
        if (linkedBubbles.size() < 100 && captured.message() instanceof Mxp.AttachRequest request) {
            linkedBubbles.put(captured.from(), request.bubble().name());
        } else if (linkedBubbles.size() < 100 && captured.message() instanceof Mxp.AttachResponse response) {
            linkedBubbles.put(captured.from(), response.bubble().name());
        }
    }
}
