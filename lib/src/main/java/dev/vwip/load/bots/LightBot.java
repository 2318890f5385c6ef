package dev.vwip.load.bots;

import static java.util.Objects.requireNonNull;

import dev.vwip.load.measure.ObserverFeed;
import dev.vwip.load.measure.WatchTable;
import dev.vwip.load.scenario.GroupMember;
import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.RefusedException;
import dev.vwip.participant.connection.BubbleDialect;
import dev.vwip.participant.connection.ClientHandshake;
import dev.vwip.participant.connection.ClientIdentity;
import dev.vwip.participant.connection.Disconnection;
import dev.vwip.participant.connection.RejoinPolicy;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionLimits;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import java.net.InetSocketAddress;
import java.util.EnumSet;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A bot that only walks, and never leaves its bubble. It sends what a {@link FullBot} would, on a bare session: with no
 * view and no objects to keep, it touches little memory, which is what limits a crowd of thousands.
 */
final class LightBot extends Bot implements ClientHandshake.Listener {
    /** From the end of the walk until its last pose is repeated, guaranteed, late enough to follow any straggler. */
    private static final long REST_NANOS = 300_000_000;

    // One that does not observe reads no movements, and no objects once it knows its avatar's index.
    private static final Set<MessageType> MOVEMENTS =
            EnumSet.of(MessageType.MOVEMENT_EVENT, MessageType.MOVEMENT_BATCH_EVENT);
    private static final Set<MessageType> MOVEMENTS_AND_OBJECTS = EnumSet.of(
            MessageType.MOVEMENT_EVENT,
            MessageType.MOVEMENT_BATCH_EVENT,
            MessageType.PERCEPTION_EVENT,
            MessageType.ENTITY_PERCEPTION_EVENT,
            MessageType.INJECTION_EVENT,
            MessageType.PACKED_PERCEPTION_EVENT,
            MessageType.PACKED_INJECTION_EVENT);

    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private final RejoinPolicy policy;

    private @Nullable Sessions sessions;
    private @Nullable ClientHandshake handshake;

    /** The handshake's, kept here so that a step need not touch that. */
    private @Nullable Session session;

    private @Nullable ObserverFeed feed;
    /** The bubble's words for the last request that it refused. */
    private String refusal = "";

    /** The avatar's, once the bubble has told of it. */
    private int index;

    private boolean gone;
    private long restAt = NEVER;
    private long synchronisedAt = NEVER;

    /** The last deadline. Until then, only a session with something due has work for a poll. */
    private long idleUntil;

    LightBot(RunState run, GroupMember member, long joinDue, RandomGenerator random) {
        super(run, member, joinDue, random);
        ClientIdentity identity =
                new ClientIdentity(settings.identifier(member), settings.secret(member), avatar.id, settings.plain());
        policy = new RejoinPolicy(entrance.url.mxp(), settings.dotNetIds(), identity, false);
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
        if (now >= joinAt()) {
            join();
        }
        if (now >= synchronisedAt) {
            synchronisedAt = NEVER;
            joined(null);
        }
        if (now >= restAt) {
            rest();
        }
        long farewellAt = handshake == null ? NEVER : handshake.poll(now);
        do {
            sessions().flushQueued(now, this);
            idleUntil = sessions().poll(now, this);
        } while (sessions().hasDue());
        if (hasLeft() && handshake == null) {
            joined(new NoAnswerException("the participant left before it was ready"));
            closed.complete(null);
            return NEVER;
        }
        idleUntil = Math.min(Math.min(idleUntil, restAt), Math.min(joinAt(), Math.min(synchronisedAt, farewellAt)));
        return idleUntil;
    }

    private long joinAt() {
        return handshake != null || hasLeft() ? NEVER : policy.retryAt();
    }

    private void join() {
        handshake = new ClientHandshake(sessions(), entrance.address, policy.request(now()), this);
        session = handshake.session();
        if (observer == null) {
            session.ignore(MOVEMENTS);
        } else {
            feed = new ObserverFeed(observer);
        }
    }

    @Override
    boolean hasAvatar() {
        return !gone;
    }

    @Override
    void move() {
        if (index != 0 && session != null) {
            session.sendMovement(index, walk, now(), this);
        }
    }

    @Override
    void onStop() {
        restAt = now() + REST_NANOS;
        idleUntil = 0;
    }

    private void rest() {
        restAt = NEVER;
        if (index != 0 && !hasLeft()) {
            send(new Mxp.MovementEvent(index, walk.location(), walk.orientation()), avatar.id);
        }
    }

    private void send(Message message, UUID objectId) {
        requireNonNull(session).send(message, Session.laneOf(objectId));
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
        synchronisedAt = NEVER;
        if (handshake != null) {
            handshake.leave(ClientHandshake.PATIENT_FAREWELL_NANOS);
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
            case INTERACT_REQUEST -> decline(((Mxp.InteractRequest) message).interaction(), messageId);
            case INTERACTION_EVENT -> decline(((Extension.InteractionEvent) message).interaction(), messageId);
            case REFUSAL -> refusal = ((Extension.Refusal) message).reason();
            case INJECT_RESPONSE -> injected(((Mxp.InjectResponse) message).failureCode());
            case SYNCHRONIZATION_END_EVENT -> joined(null);
            default -> {}
        }
    }

    @Override
    public void onJoined(Mxp.JoinResponse welcome) {
        BubbleDialect dialect = requireNonNull(handshake).dialect();
        policy.joined(dialect);
        if (dialect.isOurs() && feed != null) {
            feed.trustOrder();
        }
        if (!isReady()) {
            welcomed(welcome.range(), welcome.perceptionRange(), dialect.isExtended());
        }
        if (!gone) {
            send(new Mxp.InjectRequest(avatarState()), avatar.id);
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
            joined(new RefusedException("injecting the avatar", code, refusal));
        } else if (!isReady()) {
            synchronisedAt = requireNonNull(handshake).dialect().synchronisedBy(now());
        }
    }

    private void perceived(ObjectState object, int packet) {
        if (moves(object.id())) {
            index = object.index();
            if (observer == null) {
                requireNonNull(session).ignore(MOVEMENTS_AND_OBJECTS);
            }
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

    private void decline(Interaction interaction, int messageId) {
        Interaction reply = interaction.reply(interaction.name(), Payload.NONE);
        send(new Mxp.InteractResponse(messageId, Failure.UNSUPPORTED, reply), interaction.targetObjectId());
    }

    @Override
    public void onEnd(Disconnection end) {
        handshake = null;
        session = null;
        index = 0;
        if (hasLeft()) {
            if (end.cause() != Disconnection.Cause.LEFT) {
                disconnected(end.reason());
            }
            return;
        }
        if (observer != null) {
            observer.allDisappeared(now(), tally());
        }
        RejoinPolicy.Setback setback = policy.ended(end, now());
        if (setback.news() != null) {
            disconnected(setback.news());
        }
        if (setback.failure() != null && !end.wasJoined()) {
            joined(setback.failure());
        }
    }

    /** Made on its own event loop, whose buffers and counters it shares. */
    private Sessions sessions() {
        if (sessions == null) {
            sessions =
                    new Sessions(run.random, loop().counters, SessionLimits.DEFAULT, opening -> null, run.workspace());
        }
        return sessions;
    }
}
