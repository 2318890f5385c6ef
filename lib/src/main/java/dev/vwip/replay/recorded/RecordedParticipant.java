package dev.vwip.replay.recorded;

import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.capture.history.HistoryView;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** One recorded participant's connection: what it sent, and what it was told. */
public final class RecordedParticipant {
    public final CapturedPeer peer;
    /** Which of the chosen bubbles it is connected to. */
    public final int bubble;
    /** From its JOIN_REQUEST to a LEAVE_REQUEST. */
    public final List<RecordedStep> steps = new ArrayList<>();
    /** The objects that its steps name by index. */
    public final Set<UUID> subjects = new HashSet<>();
    /** Its view at the checkpoint. */
    public final HistoryView view;
    /** For each object that was ever in that view, when an event other than a movement last told of it. */
    public final Map<UUID, Long> heardAt = new Object2LongOpenHashMap<>();
    /** Where the capture does not tell, the first object that it brought and that could be an avatar. */
    public UUID avatarId;
    /** Whether it had gone on to another bubble by the checkpoint, so that this connection has no view there. */
    public boolean leftBeforeCheckpoint;

    // The rest matters only while the capture is read.
    final UnansweredSteps unanswered = new UnansweredSteps();
    final RelayedInteractions interactions = new RelayedInteractions();
    final Map<Integer, RelayedInteractions.Occurrence> interactionsById = new HashMap<>();
    final Set<UUID> inView = new ObjectOpenHashSet<>();
    final Set<UUID> tablesSent = new HashSet<>();
    /** How many answers the recording had up to this participant's latest. */
    int answersHeard;

    int answersAtLastSent;
    int assumedSteps;
    boolean left;
    boolean followsHandover;
    /** Whether its first view was whole by the checkpoint. */
    boolean synchronised;

    RecordedParticipant(CapturedPeer peer, int bubble, HistoryView view) {
        this.peer = peer;
        this.bubble = bubble;
        this.view = view;
        this.avatarId = peer.join().avatarId();
        this.synchronised = peer.joinedEarlier();
    }
}
