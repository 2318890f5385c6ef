package dev.vwip.replay;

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
final class Role {
    final Mxp.JoinRequest join;
    /** From its JOIN_REQUEST to a LEAVE_REQUEST. */
    final List<Step> steps = new ArrayList<>();
    /** The objects that its steps name by index. */
    final Set<UUID> subjects = new HashSet<>();
    /** Its view at the checkpoint. */
    final Sight sight;

    Mxp.@Nullable JoinResponse welcome;

    // The rest matters only while the capture is read.
    final Awaited awaited = new Awaited();
    final Cues cues = new Cues();
    final Map<Integer, Cues.Cue> cuesById = new HashMap<>();
    final Set<UUID> tablesSent = new HashSet<>();
    /** How many answers the recording had up to this participant's latest. */
    int answersHeard;

    long lastSentAt;
    int answersAtLastSent;
    boolean left;
    /** Whether its first view was whole by the checkpoint. */
    boolean synchronised;

    Role(Mxp.JoinRequest join, Sight sight) {
        this.join = join;
        this.sight = sight;
    }

    boolean extended() {
        return join.program().extended()
                && (welcome == null || welcome.program().extended());
    }
}
