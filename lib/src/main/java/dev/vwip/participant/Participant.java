package dev.vwip.participant;

import static java.util.Objects.requireNonNull;

import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import dev.vwip.participant.callback.CallbackQueue;
import dev.vwip.participant.callback.PendingCall.Kind;
import dev.vwip.participant.callback.PendingCalls;
import dev.vwip.participant.connection.BubbleDialect;
import dev.vwip.participant.connection.ClientIdentity;
import dev.vwip.participant.connection.Connection;
import dev.vwip.participant.connection.LocalTables;
import dev.vwip.participant.connection.RemoteBubble;
import dev.vwip.participant.connection.RemoteBubbles;
import dev.vwip.participant.owned.Handovers;
import dev.vwip.participant.owned.OwnObject;
import dev.vwip.participant.owned.OwnObjects;
import dev.vwip.participant.view.MergedView;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.SessionLimits;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A client of MXP bubbles, ours or any other. It keeps a view of the world, follows its objects from bubble to bubble,
 * and joins and injects again after a break. All locations are in the coordinates of the bubble that it joined first.
 *
 * <p>It does no I/O; {@code dev.vwip.net.Network.join} gives it a socket. Any thread may call it. What cannot be sent
 * at all throws {@link BadInputException}. Futures complete on its event loop, and fail with {@link RefusedException}
 * or {@link NoAnswerException}; a method that has no future throws {@link UncheckedIOException} if it is not connected.
 *
 * <p>A call that sends a guaranteed message waits while 256 kB are on their way. An event loop must not block, so there
 * it returns at once, and fails only past 32 MB: such a caller paces itself with {@link #writable}.
 */
public final class Participant implements Node {
    /** The name of the action that {@link #say} sends. */
    public static final String CHAT = "Chat";

    static final String ANIMATE = "Animate";

    /** The backlog of calls bounds what is queued, and it refuses a call where a session's limit would end the session. */
    private static final SessionLimits LIMITS = new SessionLimits(
            SessionLimits.DEFAULT.partialMessages(), SessionLimits.DEFAULT.partialBytes(), Integer.MAX_VALUE);

    private final JoinOptions options;
    private final UUID avatarId;
    private final Counters counters = new Counters();
    private final CallbackQueue callbacks;
    private final PendingCalls calls;
    private final ParticipantLock lock;
    private final LocalTables tables;
    private final RemoteBubbles bubbles;
    private final MergedView view;
    private final OwnObjects own;
    private final Lifecycle lifecycle;
    private final RequestRouter requests;
    private final Function<RemoteBubble, Connection> connect;

    /** The last poll's deadline. Most datagrams bring only movements, and the poll that follows one can be skipped. */
    private long idleUntil;

    /** Prepares to join the bubble that {@code url} names, at {@code address}. */
    public Participant(InetSocketAddress address, MxpUrl url, JoinOptions options) {
        this.options = options;
        avatarId = options.avatarId != null ? options.avatarId : Ids.random(options.random);
        callbacks = new CallbackQueue(options.listeners);
        calls = new PendingCalls(callbacks);
        lock = new ParticipantLock(calls, callbacks);
        tables = new LocalTables(options.tables);
        Sessions sessions = new Sessions(options.random, counters, LIMITS, session -> null);
        ClientIdentity identity = new ClientIdentity(options.identifier, options.secret, avatarId, options.plain);
        bubbles = new RemoteBubbles(sessions, identity, address, url, options.dotNetIds);
        view = new MergedView(bubbles, callbacks);
        own = new OwnObjects(avatarId, bubbles, view, calls, callbacks, lock::now);
        lifecycle = new Lifecycle(bubbles, own, calls, callbacks);
        requests = new RequestRouter(bubbles, view, own, calls, tables);
        Handovers handovers = new Handovers(own, bubbles, callbacks);
        MessageRouter inbox = new MessageRouter(view, own, handovers, callbacks, lifecycle, lock);
        ConnectionSupervisor supervisor = new ConnectionSupervisor(lifecycle, own, handovers, callbacks, options);
        connect = bubble -> new Connection(bubble, inbox, supervisor, tables, counters, lock::now);
        if (options.avatar != null) {
            var unused = requests.inject(avatar(options.avatar), "injecting the avatar", Kind.DISPENSABLE)
                    .whenComplete((avatar, failure) -> lock.run(() -> lifecycle.avatarInjected(failure, lock.now())));
        }
    }

    private Snapshot avatar(Attributes attributes) {
        Snapshot state = attributes.create(avatarId);
        String name = Excerpt.fitted(options.identifier, "", 20);
        Attributes defaults = Attributes.named(attributes.name == null ? name : attributes.name)
                .typeName(attributes.typeName == null ? "Avatar" : attributes.typeName);
        return state.apply(defaults.toPatch(state, BubbleDialect.PLAIN));
    }

    /** Completes when it has joined, its avatar is in, and the bubble has told it what is in view. */
    public CompletableFuture<Void> ready() {
        return lifecycle.ready.copy();
    }

    /** Completes when it has left, or has given up. It never fails. */
    public CompletableFuture<Void> closed() {
        return lifecycle.closed.copy();
    }

    /** Completes when the backlog has room, so that the next call need not wait. */
    public CompletableFuture<Void> writable() {
        return lock.read(calls::writable);
    }

    public String identifier() {
        return options.identifier;
    }

    public UUID avatarId() {
        return avatarId;
    }

    /** The id that the avatar's bubble knows it by; nil while it is not connected. */
    public UUID id() {
        return ofPrimary(Connection::participantId, Ids.NIL);
    }

    /** The bubble that the avatar is in. */
    public BubbleInfo bubble() {
        return lock.read(() -> bubbles.primary().info());
    }

    public boolean isConnected() {
        return ofPrimary(connection -> true, false);
    }

    /** Whether it and the avatar's bubble both speak the extension. */
    public boolean isExtended() {
        return ofPrimary(connection -> connection.dialect().isExtended(), false);
    }

    /** The round-trip time to the avatar's bubble. */
    public Duration roundTrip() {
        return Duration.ofNanos(ofPrimary(connection -> connection.session().roundTripNanos(), 0L));
    }

    private <T> T ofPrimary(Function<Connection, T> reading, T unconnected) {
        return lock.read(() ->
                Optional.ofNullable(bubbles.primary().joined()).map(reading).orElse(unconnected));
    }

    public Map<Counter, Long> counters() {
        return lock.read(counters::snapshot);
    }

    public void addListener(ParticipantListener listener) {
        callbacks.listeners().add(listener);
    }

    public void removeListener(ParticipantListener listener) {
        callbacks.listeners().remove(listener);
    }

    /** Its own objects, and every other in view. */
    public List<Snapshot> objects() {
        return lock.read(() -> Stream.concat(own.ids().stream(), view.ids().stream())
                .distinct()
                .map(id -> requireNonNull(own.find(id)))
                .toList());
    }

    public Optional<Snapshot> find(UUID objectId) {
        return lock.read(() -> Optional.ofNullable(own.find(objectId)));
    }

    /** The object of that name, its own before others'. */
    public Optional<Snapshot> find(String name) {
        return objects().stream().filter(object -> object.name().equals(name)).findFirst();
    }

    /** Whether it owns an object and keeps it alive. */
    public boolean owns(UUID objectId) {
        return lock.read(() -> own.get(objectId) != null);
    }

    /** Whether an object of its own is known to be in a bubble now. During a break or a handover, it is not. */
    public boolean isPlaced(UUID objectId) {
        return lock.read(() ->
                Optional.ofNullable(own.get(objectId)).map(OwnObject::placedAt).isPresent());
    }

    /** Puts a new object into the avatar's bubble. An id that is being ejected is injected once that is done. */
    public CompletableFuture<Snapshot> inject(Attributes attributes) {
        return request(
                () -> requests.inject(attributes, attributes.id != null ? attributes.id : Ids.random(options.random)));
    }

    /** Changes what is set in {@code changes}, and nothing else. Only a daemon may change others' objects. */
    public CompletableFuture<Void> modify(UUID objectId, Attributes changes) {
        return request(() -> requests.modify(objectId, changes));
    }

    public CompletableFuture<Void> eject(UUID objectId) {
        return request(() -> requests.eject(objectId));
    }

    /** Moves an object, keeping its orientation. */
    public void move(UUID objectId, Vec3 location) {
        move(objectId, location, null);
    }

    /**
     * Moves an object. Movements may be lost, but the last one arrives. Only a daemon may move others' objects, and a
     * bubble ignores anyone else without a word; {@link #modify} has an answer.
     */
    public void move(UUID objectId, Vec3 location, @Nullable Quat orientation) {
        if (!location.isFinite() || (orientation != null && !orientation.isFinite())) {
            throw new BadInputException("a number is NaN or infinite");
        }
        send(() -> requests.move(objectId, location, orientation));
    }

    /** Asks the bubble for everything about an object, in view or not. */
    public CompletableFuture<Snapshot> examine(UUID objectId) {
        return request(() -> requests.examine(objectId));
    }

    /** Sends a payload from the avatar to the owner of an object, and gives the answer. */
    public CompletableFuture<Interaction> interact(UUID targetObjectId, String name, Payload payload) {
        return request(() -> requests.interact(avatarId, targetObjectId, name, payload));
    }

    /**
     * Has an object act, for all who see it within {@code radius}; 0 means all who see it. If the action is lost in a
     * break, or refused, {@link #leave} fails.
     */
    public void act(UUID sourceObjectId, String name, float radius, Payload payload) {
        lock.awaitRoom();
        send(() -> {
            if (calls.isOverfull()) {
                throw new UncheckedIOException(calls.overfull());
            }
            var unused = requests.act(new Mxp.ActionEvent(name, sourceObjectId, radius, payload), Kind.UNWATCHED);
        });
    }

    /** As {@link #act}, and completes when the bubble has taken the action. On a plain connection a refusal is known only by
     * the silence that follows. */
    public CompletableFuture<Void> actConfirmed(UUID sourceObjectId, String name, float radius, Payload payload) {
        return request(() -> requests.act(new Mxp.ActionEvent(name, sourceObjectId, radius, payload), Kind.AWAITED));
    }

    /** Chat from the avatar, for all who see it. */
    public void say(String text) {
        say(text, 0);
    }

    public void say(String text, float radius) {
        act(avatarId, CHAT, radius, Payload.text(text));
    }

    /** As {@link #say}, and completes when the bubble has the line. */
    public CompletableFuture<Void> sayConfirmed(String text, float radius) {
        return actConfirmed(avatarId, CHAT, radius, Payload.text(text));
    }

    /** Tells all who see an object that it plays an animation clip. */
    public void animate(UUID objectId, String clip) {
        act(objectId, ANIMATE, 0, Payload.text(clip));
    }

    /** As {@link #animate}, and completes when the bubble has been told. */
    public CompletableFuture<Void> animateConfirmed(UUID objectId, String clip) {
        return actConfirmed(objectId, ANIMATE, 0, Payload.text(clip));
    }

    /** Sends an opaque frame of at most 1,200 bytes, once, on a channel whose name has at most 8. Needs the extension. */
    public void transmit(UUID sourceObjectId, String channel, float radius, byte[] frame) {
        if (frame.length > Extension.TelemetryEvent.MAX_DATA_BYTES) {
            throw new BadInputException(
                    "a telemetry frame has at most " + Extension.TelemetryEvent.MAX_DATA_BYTES + " bytes");
        }
        send(() -> requests.transmit(sourceObjectId, channel, radius, frame));
    }

    /** Asks the avatar's bubble to send at most this much; 0 lifts the limit. */
    public void throttle(int bytesPerSecond) {
        send(() -> requests.throttle(bytesPerSecond));
    }

    /** The bubbles that are linked to the avatar's. */
    public CompletableFuture<List<BubbleInfo>> neighbours() {
        return request(requests::neighbours);
    }

    /**
     * Finishes what it was given to send, for as long as that makes progress, and then leaves every bubble; its objects
     * go with it. With nothing left to send it completes within two seconds, answered or not, unless {@link JoinOptions#farewell}
     * says otherwise. It fails with {@link
     * UndeliveredException} if something did not get through.
     */
    public CompletableFuture<Void> leave() {
        lock.run(lifecycle::leave);
        return lifecycle.left.copy();
    }

    private <T> CompletableFuture<T> request(Supplier<CompletableFuture<T>> request) {
        lock.awaitRoom();
        return lock.call(() -> {
            if (!lifecycle.isOpen()) {
                return CompletableFuture.failedFuture(lifecycle.over());
            }
            return calls.isOverfull() ? CompletableFuture.failedFuture(calls.overfull()) : request.get();
        });
    }

    private void send(Runnable sending) {
        lock.run(() -> {
            if (!lifecycle.isOpen()) {
                throw new UncheckedIOException(lifecycle.over());
            }
            sending.run();
        });
    }

    @Override
    public void start(InetSocketAddress local, Runnable wake) {
        lock.wakeWith(wake);
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        synchronized (lock) {
            lock.beginTurn(nowNanos);
            bubbles.receive(from, datagram, length, nowNanos);
            // Told at once, so that no more movements wait than one datagram holds.
            if (!lock.endTurn()) {
                return;
            }
        }
        callbacks.run();
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        while (true) {
            synchronized (lock) {
                lock.beginTurn(nowNanos);
                if (lock.takeCalled() || nowNanos >= idleUntil || bubbles.hasDue()) {
                    idleUntil = lifecycle.isClosed() ? NEVER : advance(nowNanos, out);
                }
                if (!lock.endTurn()) {
                    return idleUntil;
                }
            }
            callbacks.run();
        }
    }

    /** Whatever is still open fails. */
    @Override
    public void socketClosed() {
        lock.run(() -> {
            bubbles.abort();
            lifecycle.giveUp(new NoAnswerException("its socket was closed"));
        });
        poll(lock.now(), (to, bytes, length, segmentBytes) -> {});
    }

    private long advance(long now, Outbox out) {
        long deadline = Math.min(own.poll(now), calls.expire(now));
        deadline = Math.min(deadline, bubbles.poll(now, out, lifecycle.isLeaving(), options.farewellNanos, connect));
        return Math.min(deadline, lifecycle.poll(now));
    }
}
