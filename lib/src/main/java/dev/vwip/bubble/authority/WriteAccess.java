package dev.vwip.bubble.authority;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.metadata.Metadata;
import dev.vwip.table.Table;
import dev.vwip.table.json.BubbleWritten;
import dev.vwip.wire.Patch;
import dev.vwip.world.Snapshot;
import java.util.Set;

/** Keeps participants from the properties and components that the bubble writes. A daemon acts for the bubble. */
public final class WriteAccess {
    private final Set<String> ownedComponents;

    public WriteAccess(Set<String> ownedComponents) {
        this.ownedComponents = Set.copyOf(ownedComponents);
    }

    /**
     * A new object without the bubble's components. Those are no reason to refuse it: after a break, a client injects its
     * objects again as it last saw them.
     */
    Snapshot injected(Member sender, Snapshot state) {
        checkStart(sender, state);
        if (sender.isDaemon()
                || ownedComponents.isEmpty()
                || state.extras().metadata().isEmpty()) {
            return state;
        }
        Metadata metadata = state.metadata();
        ownedComponents.forEach(metadata::remove);
        return state.apply(Patch.ofMetadata(metadata.drainChanges().toString()));
    }

    /** What only the bubble writes has its starting value. */
    void checkStart(Member sender, Snapshot state) {
        requireWhole(state);
        Table table = state.table();
        if (table != null && !sender.isDaemon()) {
            BubbleWritten.firstChange(table, null, state.object().payload().data())
                    .ifPresent(path -> {
                        throw Refused.unauthorized("only the bubble writes '" + path
                                + "': it starts as its default, or else as zero or empty");
                    });
        }
    }

    void checkChange(Member sender, Snapshot before, Snapshot after) {
        Table table = after.table();
        if (table != null && !before.object().payload().equals(after.object().payload())) {
            requireWhole(after);
            if (!sender.isDaemon()) {
                BubbleWritten.firstChange(
                                table,
                                before.object().payload().data(),
                                after.object().payload().data())
                        .ifPresent(WriteAccess::refuse);
            }
        }
        if (!sender.isDaemon()
                && !ownedComponents.isEmpty()
                && !before.extras().metadata().equals(after.extras().metadata())) {
            JsonNode old = before.metadata().toJson();
            JsonNode next = after.metadata().toJson();
            ownedComponents.stream()
                    .filter(name -> !old.path(name).equals(next.path(name)))
                    .sorted()
                    .forEach(WriteAccess::refuse);
        }
    }

    private static void refuse(String name) {
        throw Refused.unauthorized("only the bubble writes '" + name + "'");
    }

    private static void requireWhole(Snapshot state) {
        Table table = state.table();
        if (table != null && table.isRedacted(state.object().payload().data())) {
            throw Refused.invalid("the payload is redacted: it lacks the properties that only the owner sees");
        }
    }
}
