package dev.vwip.replay;

import dev.vwip.capture.CapturedMessage;
import dev.vwip.capture.Endpoint;
import dev.vwip.io.BadInputException;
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
final class Recording {
    /** About a million movements. */
    static final int MAX_HELD_BYTES = 128 << 20;

    private static final int OVERHEAD_BYTES = 90;
    private static final int ROLE_BYTES = 4000;

    final Map<UUID, Table> tables = new HashMap<>();
    final boolean verifying;

    private final Map<Endpoint, Scene> scenes = new LinkedHashMap<>();
    private final Map<Endpoint, String> linkedBubbles = new LinkedHashMap<>();
    private final Map<Integer, Seat> connections = new HashMap<>();
    private long heldBytes;
    private long unattached;

    private record Seat(Scene scene, Role role, Endpoint participant) {}

    Recording(ReplayOptions options) {
        verifying = options.verify();
        options.tables().forEach(table -> tables.put(table.fingerprint(), table));
    }

    void add(CapturedMessage captured) {
        if (captured.message() instanceof Mxp.JoinRequest join) {
            hold(ROLE_BYTES);
            Scene scene = scenes.computeIfAbsent(captured.to(), to -> new Scene(this, to, captured.epochNanos()));
            connections.put(captured.connection(), new Seat(scene, scene.enter(join), captured.from()));
        }
        Seat seat = connections.get(captured.connection());
        if (seat == null) {
            outside(captured);
        } else if (captured.from().equals(seat.participant)) {
            seat.scene.fromParticipant(seat.role, captured);
        } else {
            seat.scene.fromBubble(seat.role, captured);
        }
    }

    /** The bubble that is asked for, or else the one whose participants sent most. */
    Scene choose(String wanted) {
        if (scenes.isEmpty()) {
            throw new BadInputException("nobody joins a bubble in this capture, so there is no participant to replay");
        }
        Scene scene = scenes.values().stream()
                .filter(each -> wanted.isEmpty() || names(each).contains(wanted))
                .max(Comparator.comparingLong(each -> each.stepCount))
                .orElseThrow(() -> new BadInputException("nobody joins '" + wanted + "' in this capture; it has "
                        + String.join(
                                ", ",
                                scenes.values().stream()
                                        .limit(10)
                                        .map(Recording::label)
                                        .toList())));
        scene.finish();
        return scene;
    }

    /** The capture's other bubbles, whether somebody joined them or they only linked up. */
    List<String> others(Scene chosen) {
        List<String> labels = new ArrayList<>();
        scenes.values().stream().filter(scene -> !scene.equals(chosen)).forEach(scene -> labels.add(label(scene)));
        linkedBubbles.forEach((address, name) -> {
            if (scenes.values().stream().noneMatch(scene -> scene.name.equals(name) || scene.address.equals(address))) {
                labels.add(label(name, address));
            }
        });
        return labels;
    }

    /** How many messages belong to links, or to connections that were open before the capture began. */
    long unattached() {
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

    static String label(Scene scene) {
        return label(scene.name, scene.address);
    }

    private static String label(String name, Endpoint address) {
        return (name.isEmpty() ? "the bubble" : name) + " at " + address;
    }

    private static List<String> names(Scene scene) {
        return List.of(scene.name, scene.address.toString(), Integer.toString(scene.address.port()));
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
