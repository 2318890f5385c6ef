package dev.vwip.participant;

import dev.vwip.participant.callback.CallbackQueue;
import dev.vwip.participant.connection.Connection;
import dev.vwip.participant.connection.Disconnection;
import dev.vwip.participant.connection.Disconnection.Cause;
import dev.vwip.participant.connection.RejoinPolicy.Setback;
import dev.vwip.participant.connection.RemoteBubble;
import dev.vwip.participant.owned.Handovers;
import dev.vwip.participant.owned.OwnObjects;

/** Decides what follows when a bubble lets the participant in, and when a session ends. */
final class ConnectionSupervisor implements Connection.Supervisor {
    private final Lifecycle lifecycle;
    private final OwnObjects own;
    private final Handovers handovers;
    private final CallbackQueue callbacks;
    private final boolean hasAvatar;
    private final boolean rejoins;

    ConnectionSupervisor(
            Lifecycle lifecycle, OwnObjects own, Handovers handovers, CallbackQueue callbacks, JoinOptions options) {
        this.lifecycle = lifecycle;
        this.own = own;
        this.handovers = handovers;
        this.callbacks = callbacks;
        hasAvatar = options.avatar != null;
        rejoins = options.rejoin;
    }

    @Override
    public void onJoined(Connection connection) {
        callbacks.event(new Event.Joined(
                connection.bubble().info(), connection.dialect().isExtended()));
        handovers.ejectStrays(connection);
        own.joined(connection.bubble());
        if (!hasAvatar) {
            lifecycle.synchronised();
        }
    }

    @Override
    public void onEnded(RemoteBubble bubble, Disconnection end, Setback setback) {
        own.disconnected(bubble);
        // Nothing was at stake in a bubble that was left because it was empty.
        boolean wasIdle = end.cause() == Cause.LEAVE_UNANSWERED && !lifecycle.isLeaving();
        Exception failure = setback.failure();
        if (failure == null || wasIdle) {
            return;
        }
        if (setback.news() != null) {
            callbacks.event(new Event.Disconnected(bubble.info(), setback.news()));
        }
        if (bubble.parent() == null && !bubble.wasEverJoined()) {
            lifecycle.giveUp(failure);
        } else if (end.cause() == Cause.REFUSED && bubble.parent() != null) {
            handovers.cannotEnter(bubble);
        } else if (!rejoins || end.isExpulsion()) {
            lifecycle.giveUp(failure);
        } else if (!lifecycle.isOpen()) {
            own.abandon(bubble, new NoAnswerException(String.valueOf(failure.getMessage())));
        } else if (bubble.isDead() && !bubble.wasEverJoined()) {
            handovers.cannotEnter(bubble);
        } else if (bubble.isDead()) {
            handovers.died(bubble);
        }
        lifecycle.broke(failure);
    }
}
