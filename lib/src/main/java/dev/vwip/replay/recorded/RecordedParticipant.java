package dev.vwip.replay.recorded;

import dev.vwip.wire.Mxp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One recorded participant's connection: what it sent, and what it was told. */
public final class RecordedParticipant {
    public final Mxp.JoinRequest join;
    /** From its JOIN_REQUEST to a LEAVE_REQUEST. */
    public final List<RecordedStep> steps = new ArrayList<>();
    /** The objects that its steps name by index. */
    public final Set<UUID> subjects = new HashSet<>();
    /** Its view at the checkpoint. */
    public final ObservedObjects view;

    public Mxp.@Nullable JoinResponse welcome;

    // The rest matters only while the capture is read.
    final UnansweredSteps unanswered = new UnansweredSteps();
    final RelayedInteractions interactions = new RelayedInteractions();
    final Map<Integer, RelayedInteractions.Occurrence> interactionsById = new HashMap<>();
    final Set<UUID> tablesSent = new HashSet<>();
    /** How many answers the recording had up to this participant's latest. */
    int answersHeard;

    long lastSentAt;
    int answersAtLastSent;
    boolean left;
    /** Whether its first view was whole by the checkpoint. */
    boolean synchronised;

    RecordedParticipant(Mxp.JoinRequest join, ObservedObjects view) {
        this.join = join;
        this.view = view;
    }

    public boolean extended() {
        return join.program().extended()
                && (welcome == null || welcome.program().extended());
    }
}
