package dev.vwip.rules;

import dev.vwip.users.Role;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import java.util.Optional;
import java.util.Set;

/**
 * Sees each request before the bubble carries it out. A method allows the request by returning, amends it by changing its
 * draft or returning another value, and refuses it by throwing {@link RuleRefusal}. Anything else that it throws refuses
 * that one request too, and is reported.
 *
 * <p>Rules run in the order in which they were added, on the bubble's thread, so they must not block. The request and all
 * that the rules do through the {@link WorldHandle} happen together, or not at all. A plugin lists its rules in {@code
 * META-INF/services/dev.vwip.rules.Rule}.
 */
public interface Rule {
    /** What the log calls it. */
    default String name() {
        return getClass().getName();
    }

    /** The metadata components that participants may not set. It is asked once. */
    default Set<String> owns() {
        return Set.of();
    }

    /** The bubble starts. Persistent objects from an earlier run are already there. */
    default void start(WorldHandle world) {}

    /** A participant joins, and has no objects yet. Returns the role that it gets. */
    default Role join(Requester who, WorldHandle world) {
        return who.role();
    }

    /** A participant has gone, and its objects are about to. This cannot be refused. */
    default void leave(Requester who, WorldHandle world) {}

    /** A participant injects an object, which may be its avatar. */
    default void inject(Requester who, ObjectDraft object, WorldHandle world) {}

    /** A participant modifies an object. If that changes its pose, {@link #move} has seen the pose first. */
    default void modify(Requester who, Snapshot before, ObjectDraft after, WorldHandle world) {}

    /** A participant moves an object. Change {@code to} to amend that, and do not keep it. */
    default void move(Requester who, Snapshot before, Pose to, WorldHandle world) {}

    /** A participant's object acts; chat is an action too. Returns the action to relay, which has the same source. */
    default Mxp.ActionEvent act(Requester who, Mxp.ActionEvent action, WorldHandle world) {
        return action;
    }

    /** A participant interacts with an object. Returns the interaction to pass on, of which the name and payload count. */
    default Interaction interact(Requester who, Interaction interaction, WorldHandle world) {
        return interaction;
    }

    /**
     * Answers an interaction that every rule has allowed, in place of its target's owner. The first answer counts. With
     * none, the interaction goes to the owner.
     */
    default Optional<Payload> answer(Requester who, Interaction interaction, WorldHandle world) {
        return Optional.empty();
    }

    /** A participant ejects an object. */
    default void eject(Requester who, Snapshot object, WorldHandle world) {}

    /** An object is about to be offered to a neighbouring bubble. One that is refused stays, and is tried again. */
    default void handOver(ObjectDraft object, BubbleInfo target, WorldHandle world) {}

    /** A neighbouring bubble offers an object. One that is refused stays there. */
    default void arrive(ObjectDraft object, BubbleInfo source, WorldHandle world) {}
}
