package dev.vwip.replay.recorded;

import dev.vwip.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** What the participants of the chosen bubbles did, and in which order they were answered. It needs no open history. */
public final class RecordedCrowd {
    public final List<RecordedParticipant> participants = new ArrayList<>();
    public final ReplayCheckpoint checkpoint = new ReplayCheckpoint();
    /** The objects that its participants brought, with the name that each was injected under. */
    public final Map<UUID, String> objects = new HashMap<>();
    /** Those that were there before the capture began, and whose state it never gives. */
    public final Set<UUID> stateless = new HashSet<>();
    /** In order, the objects whose owners were told that they went from one of the chosen bubbles to another. */
    public final List<UUID> handovers = new ArrayList<>();

    public final Set<UUID> participantIds = new HashSet<>();
    public final Map<UUID, Table> tables;
    public long stepCount;
    /** How many of the steps are {@linkplain RecordedStep#assumed assumed}. */
    public int assumedSteps;
    /** The messages of links, and the changes that cannot be made since their object's type is not known. */
    public long leftOut;

    RecordedCrowd(Map<UUID, Table> tables) {
        this.tables = tables;
    }

    public long durationNanos() {
        return participants.stream()
                .mapToLong(participant -> participant.steps.get(participant.steps.size() - 1).offsetNanos)
                .max()
                .orElse(0);
    }
}
