package dev.vwip.replay;

import dev.vwip.io.Excerpt;
import dev.vwip.transport.Node;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** One copy of the recorded participants: its ids, how far it has come, and its check at the checkpoint. */
final class Crowd {
    private static final int MAX_IDENTIFIER_BYTES = 32;
    /** How long the bubble gets to tell everybody of the last step, before views may count as equal. */
    private static final long SETTLE_NANOS = 300_000_000;
    /** How much longer they may take to become equal. */
    private static final long PATIENCE_NANOS = 3_000_000_000L;

    final List<Actor> actors = new ArrayList<>();

    private final Stage stage;
    private final Scene scene;
    private final String suffix;
    private final long salt;
    private final Map<UUID, UUID> assignedIds = new HashMap<>();
    /** From live id to recorded, since a bubble may choose an avatar's id. */
    private final Map<UUID, UUID> avatars = new HashMap<>();

    private final BitSet answered = new BitSet();
    private final Map<Actor, Step> waiting = new LinkedHashMap<>();
    private int answeredInARow;
    private long stepsBeforeCheckpoint;
    private boolean pastCheckpoint;
    private long compareAt = Node.NEVER;
    private long giveUpAt;
    private long heldNanos;

    Crowd(Stage stage, int copy) {
        this.stage = stage;
        this.scene = stage.scene;
        boolean fresh = stage.options.copies() > 1;
        this.suffix = fresh ? "-" + copy : "";
        // The two highest bits are the id's variant.
        this.salt = fresh ? (stage.random.nextLong() >>> 2) | 1 : 0;
        this.pastCheckpoint = !stage.options.verify();
        this.stepsBeforeCheckpoint = scene.checkpoint.steps();
        scene.roles.forEach(role -> actors.add(new Actor(stage, this, role)));
    }

    /** What stands for a recorded id here. An id that the recorded participants did not bring stays as it is. */
    UUID liveId(UUID recorded) {
        return assignedIds.getOrDefault(recorded, scene.objects.containsKey(recorded) ? salted(recorded) : recorded);
    }

    /** The recorded id of a live object, if it is this crowd's; otherwise the nil id. */
    UUID recordedObject(UUID live) {
        UUID recorded = avatars.getOrDefault(live, salted(live));
        return scene.objects.containsKey(recorded) ? recorded : Ids.NIL;
    }

    String liveName(String identifier) {
        return Excerpt.fitted(identifier, suffix, MAX_IDENTIFIER_BYTES);
    }

    String objectName(UUID recorded) {
        String name = scene.objects.getOrDefault(recorded, "");
        return name.isEmpty() ? recorded.toString() : name;
    }

    void welcomed(Mxp.JoinResponse recorded, Mxp.JoinResponse live) {
        if (recorded.failureCode() == Failure.NONE) {
            assignedIds.put(recorded.participantId(), live.participantId());
            assignedIds.put(recorded.avatarId(), live.avatarId());
            avatars.put(live.avatarId(), recorded.avatarId());
            assignedIds.remove(Ids.NIL);
        }
    }

    long dueAt(Step step) {
        return stage.dueAt(step.offsetNanos) + (step.afterCheckpoint ? heldNanos : 0);
    }

    /** Whether all that the step depends on has happened. If not, the actor is woken when that may have changed. */
    boolean allows(Actor actor, Step step) {
        boolean free = isFree(step);
        if (!free) {
            waiting.put(actor, step);
        }
        return free;
    }

    /** The step has been sent or skipped. */
    void passed(Step step) {
        stepsBeforeCheckpoint -= step.afterCheckpoint ? 0 : 1;
    }

    /** Nobody need wait for the step's answer any longer. */
    void settled(Step step) {
        if (step.answer != null) {
            answered.set(step.answer.number());
            if (step.answer.number() == answeredInARow) {
                answeredInARow = answered.nextClearBit(answeredInARow);
                wakeWaiting();
            }
        }
    }

    /** Compares the views when that is due, and returns when to look again. */
    long poll(long now) {
        if (pastCheckpoint
                || stage.score.stopped
                || stepsBeforeCheckpoint > 0
                || answeredInARow < scene.checkpoint.answers()) {
            return Node.NEVER;
        }
        if (compareAt == Node.NEVER) {
            compareAt = Math.max(now + SETTLE_NANOS, stage.dueAt(scene.checkpoint.offsetNanos()));
            giveUpAt = compareAt + PATIENCE_NANOS;
        }
        if (now >= compareAt) {
            compare(now);
        }
        return pastCheckpoint ? Node.NEVER : compareAt;
    }

    /** Where every connection ended before the checkpoint, what they last saw is compared. */
    void finish(long now) {
        if (!pastCheckpoint && !stage.score.stopped) {
            giveUpAt = now;
            compare(now);
        }
    }

    private void compare(long now) {
        ViewComparison views = new ViewComparison(scene, this);
        actors.forEach(views::add);
        if (!views.differences.isEmpty() && now < giveUpAt) {
            compareAt = now + SETTLE_NANOS;
            return;
        }
        views.differences.forEach(stage.score::differs);
        stage.score.statesCompared += views.compared;
        stage.score.statesInFlight += views.inFlight;
        heldNanos = now - stage.dueAt(scene.checkpoint.offsetNanos());
        pastCheckpoint = true;
        wakeWaiting();
    }

    private void wakeWaiting() {
        for (Actor actor : List.copyOf(waiting.keySet())) {
            if (isFree(Objects.requireNonNull(waiting.get(actor)))) {
                waiting.remove(actor);
                actor.wake();
            }
        }
    }

    private boolean isFree(Step step) {
        return answeredInARow >= step.afterAnswers && (pastCheckpoint || !step.afterCheckpoint);
    }

    private UUID salted(UUID id) {
        return new UUID(id.getMostSignificantBits(), id.getLeastSignificantBits() ^ salt);
    }
}
