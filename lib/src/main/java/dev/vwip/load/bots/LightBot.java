package dev.vwip.load.bots;

import static java.util.Objects.requireNonNull;

import dev.vwip.load.measure.ObserverFeed;
import dev.vwip.load.measure.WatchTable;
import dev.vwip.load.scenario.GroupMember;
import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.RefusedException;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionLimits;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Program;
import dev.vwip.wire.codec.Packets;
import java.net.InetSocketAddress;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A bot that only walks, and never leaves its bubble. It sends what a {@link FullBot} would, on a bare session: with no
 * view and no objects to keep, it touches little memory, which is what limits a crowd of thousands.
 */
final class LightBot extends Bot implements SessionListener {
    private static final long REJOIN_NANOS = 300_000_000;
    private static final long REFUSED_REJOIN_NANOS = 2_000_000_000L;

    /** How long to wait for a SYNCHRONIZATION_END that a plain bubble may never send. */
    private static final long SYNCHRONIZATION_NANOS = 3_000_000_000L;

    /** From the end of the walk until its last pose is repeated, guaranteed, late enough to follow any straggler. */
    private static final long REST_NANOS = 300_000_000;

    private static final long FAREWELL_NANOS = 1_500_000_000;

    private final CompletableFuture<Void> closed = new CompletableFuture<>();

    private @Nullable Sessions sessions;
    private @Nullable Session session;
    private @Nullable ObserverFeed feed;

    /** Whether the bubble has let this session in. */
    private boolean welcomed;

    private boolean ours;
    private boolean joinIsOver;

    /** A bubble may come back under another id. Ours take the nil id, and others are tried with it. */
    private boolean asksAnyBubble;

    /** The avatar's, once the bubble has told of it. */
    private int index;

    private boolean gone;
    private long restAt = NEVER;
    private long joinAt;
    private long synchronisedAt = NEVER;
    private long closeAt = NEVER;

    /** The last deadline. Until then, only a session with something due has work for a poll. */
    private long idleUntil;

    LightBot(RunState run, GroupMember member, long joinDue, RandomGenerator random) {
        super(run, member, joinDue, random);
    }

    @Override
    CompletableFuture<Void> closed() {
        return closed;
    }

    @Override
    void deliver(InetSocketAddress from, byte[] datagram, int length) {

        sessions().receive(from, datagram, length, now());
    }

    @Override
    long advance() {
        long now = now();
        if (now < idleUntil && !sessions().hasDue()) {
            return idleUntil;
        }
        if (now >= joinAt) {
            join();
        }
        if (now >= synchronisedAt) {
            finishJoining(null);
        }
        if (now >= restAt) {
            rest();
        }
        do {
            sessions().flushQueued(now, this);
            idleUntil = sessions().poll(now, this);
        } while (sessions().hasDue());
        if (hasLeft() && (session == null || now >= closeAt)) {
            finishJoining(new NoAnswerException("the participant left before it was ready"));
            closed.complete(null);
            return NEVER;
        }
        idleUntil = Math.min(Math.min(idleUntil, restAt), Math.min(joinAt, Math.min(synchronisedAt, closeAt)));
        return idleUntil;
    }

    private void join() {
        joinAt = NEVER;
        welcomed = false;
        session = sessions().open(settings.address());
        session.listen(this);
        if (observer == null) {
            session.ignoreMovements();
        } else {
            feed = new ObserverFeed(observer);
        }

        UUID bubbleId = settings.dotNetIds()
                ? Ids.swapOrder(settings.url().bubbleId())
                : settings.url().bubbleId();
        Message request = new Mxp.JoinRequest(
                asksAnyBubble ? Ids.NIL : bubbleId,
                avatar.id,
                asksAnyBubble ? "" : settings.url().bubbleName(),
                settings.url().location(),
                settings.identifier(member),
                settings.secret(),
                Packets.time(now()),
                "",
                settings.plain() ? Program.PLAIN : Program.EXTENDED);
        session.send(Encoded.of(request), Session.GENERAL_LANE, Order.FIRST, null);
    }

    @Override
    boolean move() {
        if (index != 0 && session != null) {
            session.sendMovement(index, walk, now(), this);
        }
        return !gone;
    }

    @Override
    void onStop() {
        restAt = now() + REST_NANOS;
        idleUntil = 0;
    }

    private void rest() {
        restAt = NEVER;
        if (index != 0 && session != null && !hasLeft()) {
            session.send(new Mxp.MovementEvent(index, walk.location(), walk.orientation()), Session.laneOf(avatar.id));
        }
    }

    @Override
    boolean moves(UUID id) {
        return id.equals(avatar.id);
    }

    @Override
    void depart() {
        run.truth.remove(avatar);
        feed = null;
        idleUntil = 0;
        joinAt = NEVER;
        synchronisedAt = NEVER;
        closeAt = now() + FAREWELL_NANOS;
        if (session != null && welcomed) {
            session.send(Encoded.of(new Mxp.LeaveRequest()), Session.GENERAL_LANE, Order.LAST, session::close);
        } else if (session != null) {
            session.close();
        }
    }

    @Override
    public void onMovement(int objectIndex, Pose pose, int packet) {
        if (objectIndex != index
                && observer != null
                && feed != null
                && !observer.moved(WatchTable.key(objectIndex), pose, now(), tally())) {
            feed.strangerMoved(objectIndex, pose, now(), tally());
        }
    }

    @Override
    public void onMessage(Message message, int messageId, int packet) {
        Session from = requireNonNull(session);
        switch (message.type()) {
            case PERCEPTION_EVENT -> perceived(((Mxp.PerceptionEvent) message).object(), packet);
            case ENTITY_PERCEPTION_EVENT -> perceived(((Extension.EntityPerceptionEvent) message).object(), packet);
            case INJECTION_EVENT -> perceived(((Extension.InjectionEvent) message).object(), packet);
            case DISAPPEARANCE_EVENT -> departed(((Mxp.DisappearanceEvent) message).objectIndex(), packet);
            case EJECTION_EVENT -> departed(((Extension.EjectionEvent) message).objectIndex(), packet);
            case HANDOVER_EVENT ->
                gone |= moves(((Mxp.HandoverEvent) message).object().id());
            case ENTITY_HANDOVER_EVENT ->
                gone |= moves(((Extension.EntityHandoverEvent) message).object().id());
            case INTERACT_REQUEST -> decline(from, ((Mxp.InteractRequest) message).interaction(), messageId);
            case INTERACTION_EVENT -> decline(from, ((Extension.InteractionEvent) message).interaction(), messageId);
            case JOIN_RESPONSE -> answered(from, (Mxp.JoinResponse) message);
            case INJECT_RESPONSE -> injected(((Mxp.InjectResponse) message).failureCode());
            case SYNCHRONIZATION_END_EVENT -> {
                if (welcomed) {
                    finishJoining(null);
                }
            }
            case LEAVE_REQUEST -> {
                from.sendUnguaranteed(Encoded.of(new Mxp.LeaveResponse(messageId, Failure.NONE)));
                broke("the bubble took its leave");
                from.close();
            }
            default -> {}
        }
    }

    private void answered(Session from, Mxp.JoinResponse response) {
        if (response.failureCode() != Failure.NONE) {
            from.close();
            refused(response.failureCode());
        } else if (!welcomed) {
            welcomed = true;
            ours = response.program().extended();
            asksAnyBubble |= ours;
            if (ours && feed != null) {
                feed.trustOrder();
            }
            if (!isReady()) {
                welcomed(response.range(), response.perceptionRange(), ours && !settings.plain());
            }
            if (!gone) {
                from.send(new Mxp.InjectRequest(avatarState()), Session.laneOf(avatar.id));
            }
        }
    }

    /** A reserved id may be its own last session, which the bubble has yet to give up. */
    private void refused(int code) {
        Exception refusal = RefusedException.ofJoin(settings.url(), code);
        if (!joinIsOver) {
            finishJoining(refusal);
        } else if (code == Failure.UNKNOWN_ID && !asksAnyBubble) {
            asksAnyBubble = true;
        } else if (code != Failure.RESERVED_ID && !hasLeft()) {
            disconnected(String.valueOf(refusal.getMessage()));
            joinAt = now() + REFUSED_REJOIN_NANOS;
        }
    }

    private ObjectState avatarState() {
        return ObjectState.blank(avatar.id)
                .withNames(member.name(), "Avatar")
                .withPose(walk.location(), walk.orientation());
    }

    private void injected(int code) {
        if (code != Failure.NONE) {
            gone = true;
            finishJoining(new RefusedException("injecting the avatar", code, ""));
        } else if (!ours && !joinIsOver) {
            synchronisedAt = now() + SYNCHRONIZATION_NANOS;
        }
    }

    private void finishJoining(@Nullable Exception failure) {
        synchronisedAt = NEVER;
        if (!joinIsOver) {
            joinIsOver = true;
            joined(failure);
        }
    }

    private void perceived(ObjectState object, int packet) {
        if (moves(object.id())) {
            index = object.index();
        } else if (feed != null) {
            feed.perceived(object, packet, now(), tally());
        }
    }

    private void departed(int objectIndex, int packet) {
        if (objectIndex == index) {
            gone = true;
            index = 0;
        } else if (feed != null) {
            feed.departed(objectIndex, packet, now(), tally());
        }
    }

    private static void decline(Session from, Interaction interaction, int messageId) {
        from.send(
                new Mxp.InteractResponse(
                        messageId, Failure.UNSUPPORTED, interaction.reply(interaction.name(), Payload.NONE)),
                Session.laneOf(interaction.targetObjectId()));
    }

    private void broke(String reason) {
        if (welcomed && !hasLeft()) {
            disconnected(reason);
        }
    }

    @Override
    public void onEnd(Session.End end) {
        session = null;
        index = 0;
        if (hasLeft()) {
            return;
        }
        joinAt = now() + REJOIN_NANOS;
        if (observer != null) {
            observer.allDisappeared(now(), tally());
        }
        if (end != Session.End.CLOSED) {
            broke(end == Session.End.OVERFULL ? "a session limit was reached" : "the bubble stopped answering");
            if (!welcomed) {
                finishJoining(new NoAnswerException("no answer from "
                        + new MxpUrl(settings.url().host(), settings.url().port(), "", "")));
            }
        }
    }

    /** Made on its own event loop, whose buffers and counters it shares. */
    private Sessions sessions() {
        if (sessions == null) {
            sessions =
                    new Sessions(run.random, loop().counters, SessionLimits.DEFAULT, opening -> null, loop().workspace);
        }
        return sessions;
    }
}
