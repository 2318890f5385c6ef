package dev.vwip.rules;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * The world, for the length of one call of a rule or a timer. It is a transaction: what is changed through it is read
 * back through it at once, and takes effect when the request is carried out. If that is refused, nothing has happened. A
 * handle that is used after its call throws {@link IllegalStateException}.
 */
public interface WorldHandle {
    /** This bubble. Its id is the owner id of the objects that it owns. */
    BubbleInfo bubble();

    /** The bubble's clock, which is virtual in a test. */
    Instant now();

    /** An object of this bubble with all its properties, or a neighbour's as far as it is public. */
    Optional<Snapshot> find(UUID id);

    /** The objects whose location is within {@code metres} of a point, nearest first. */
    List<Snapshot> near(Vec3 point, float metres);

    /** The objects of a participant, or of the bubble. */
    List<Snapshot> ownedBy(UUID ownerId);

    /** A new object at the origin, with a random id. The bubble owns it unless the draft says otherwise. */
    ObjectDraft create(String name);

    /** The same with a chosen id. Throws {@link RuleRefusal} if that is taken. */
    ObjectDraft create(UUID id, String name);

    /** Changes an object, whoever owns it. Throws {@link RuleRefusal} if it is not in this bubble, or is just leaving. */
    ObjectDraft change(UUID id);

    /** Ejects an object, whoever owns it. Throws as {@link #change} does. */
    void remove(UUID id);

    /** Has an object of this bubble act, for all who see it. */
    void act(UUID sourceId, String name, Payload payload);

    /**
     * What the rules keep about a user, by the name that it joins with. It is empty at first, is changed in place, holds
     * at most 64 kB of JSON, and is sent to nobody. It outlives the user's connection.
     */
    ObjectNode record(String user);

    /** Runs a task once, in a transaction of its own, within 50 ms of its time. */
    RuleTimer after(Duration delay, Consumer<WorldHandle> task);

    /** Runs a task after each period, also if it has thrown. Periods that a busy bubble missed are skipped. */
    RuleTimer every(Duration period, Consumer<WorldHandle> task);
}
