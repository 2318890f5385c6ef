package dev.vwip.participant;

import static java.util.Objects.requireNonNull;

import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import dev.vwip.table.Table;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.Replica;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
 * at all throws {@link BadInputException}; futures complete on its event loop, and fail with {@link RefusedException}
 * or {@link NoAnswerException}.
 */
public final class Participant implements Node {
    static final String CHAT = "Chat";
    static final String ANIMATE = "Animate";

    private final Parts self;
    private final Map<String, Integer> sequences = new HashMap<>(2);

    /** Prepares to join the bubble that {@code url} names, at {@code address}. */
    public Participant(InetSocketAddress address, MxpUrl url, JoinOptions options) {
        self = new Parts(address, url, options);
        var unused = self.primary.joinRequest().encode();
        if (options.avatar != null) {
            own(avatar(options.avatar), new CompletableFuture<>());
        }
    }

    private Snapshot avatar(Attributes attributes) {
        Snapshot state = attributes.create(self.avatarId);
        String name = Excerpt.fitted(self.options.identifier, "", 20);
        Attributes defaults = Attributes.named(attributes.name == null ? name : attributes.name)
                .typeName(attributes.typeName == null ? "Avatar" : attributes.typeName);
        return state.apply(defaults.toPatch(state));
    }

    /** Completes when it has joined, its avatar is in, and the bubble has told it what is in view. */
    public CompletableFuture<Void> ready() {
        return self.ready.copy();
    }

    /** Completes when it has left, or has given up. */
    public CompletableFuture<Void> closed() {
        return self.closed.copy();
    }

    public String identifier() {
        return self.options.identifier;
    }

    public UUID avatarId() {
        return self.avatarId;
    }

    /** The id that the avatar's bubble knows it by; nil while it is not connected. */
    public UUID id() {
        return read(() -> Optional.ofNullable(self.primary.joined())
                .map(Connection::participantId)
                .orElse(Ids.NIL));
    }

    /** The bubble that the avatar is in. */
    public BubbleInfo bubble() {
        return read(() -> self.primary.info);
    }

    public boolean isConnected() {
        return read(() -> self.primary.joined() != null);
    }

    /** Whether it and the avatar's bubble both speak the extension. */
    public boolean isExtended() {
        return read(() -> Optional.ofNullable(self.primary.joined())
                .filter(Connection::extended)
                .isPresent());
    }

    /** The round-trip time to the avatar's bubble. */
    public Duration roundTrip() {
        return read(() -> Duration.ofNanos(Optional.ofNullable(self.primary.joined())
                .map(c -> c.session.roundTripNanos())
                .orElse(0L)));
    }

    public Map<Counter, Long> counters() {
        return read(self.counters::snapshot);
    }

    public void addListener(ParticipantListener listener) {
        self.notices.listeners.add(listener);
    }

    public void removeListener(ParticipantListener listener) {
        self.notices.listeners.remove(listener);
    }

    /** Its own objects, and every other in view. */
    public List<Snapshot> objects() {
        return read(() -> Stream.concat(self.own.keySet().stream(), self.view.ids().stream())
                .distinct()
                .map(id -> requireNonNull(self.find(id)))
                .toList());
    }

    public Optional<Snapshot> find(UUID objectId) {
        return read(() -> Optional.ofNullable(self.find(objectId)));
    }

    /** The object of that name, its own before others'. */
    public Optional<Snapshot> find(String name) {
        return objects().stream().filter(object -> object.name().equals(name)).findFirst();
    }

    /** Whether it owns an object and keeps it alive. */
    public boolean owns(UUID objectId) {
        return read(() -> self.own.containsKey(objectId));
    }

    /** Puts a new object into the avatar's bubble. An id that is being ejected is injected once that is done. */
    public CompletableFuture<Snapshot> inject(Attributes attributes) {
        return self.call(() -> {
            Snapshot state = attributes.create(attributes.id != null ? attributes.id : Ids.random(self.options.random));
            Optional.ofNullable(self.primary.joined()).ifPresent(connection -> connection.checkSpeaks(attributes));
            OwnObject existing = self.own.get(state.id());
            if (existing == null) {
                return own(state, self.notices.await("INJECT")).injected.copy();
            }
            return existing.isBeingReleased()
                    ? existing.gone.thenCompose(gone -> inject(attributes))
                    : CompletableFuture.failedFuture(
                            new RefusedException("INJECT", Failure.RESERVED_ID, "the id " + state.id() + " is taken"));
        });
    }

    private OwnObject own(Snapshot state, CompletableFuture<Snapshot> injected) {
        Table table = state.table();
        if (table != null) {
            self.tables.put(table.fingerprint(), table);
        }
        OwnObject object = new OwnObject(self, state, self.primary, injected);
        object.advance();
        return object;
    }

    /** Changes what is set in {@code changes}, and nothing else. Only a daemon may change others' objects. */
    public CompletableFuture<Void> modify(UUID objectId, Attributes changes) {
        return change(objectId, changes, "MODIFY", connection -> {
            connection.checkSpeaks(changes);
            Snapshot current = Objects.requireNonNullElseGet(
                    self.find(objectId), () -> new Snapshot(ObjectState.blank(objectId), Extras.NONE, null));
            Snapshot placed = current.withPose(changes.placed(
                    new Pose().set(current.location(), current.object().orientation())));
            return connection.modification(placed, changes.toPatch(placed), changes.delayMs);
        });
    }

    public CompletableFuture<Void> eject(UUID objectId) {
        return change(objectId, null, "EJECT", connection -> new Mxp.EjectRequest(objectId));
    }

    private CompletableFuture<Void> change(
            UUID id, @Nullable Attributes changes, String name, Function<Connection, Message> foreign) {
        return self.call(() -> {
            OwnObject object = self.own.get(id);
            if (object == null) {
                return self.requests
                        .send(id, name, foreign, (connection, response) -> response)
                        .thenAccept(response -> {});
            }
            CompletableFuture<Void> done = self.notices.await(name);
            object.enqueue(changes, done);
            return done;
        });
    }

    /** Moves an object, keeping its orientation. */
    public void move(UUID objectId, Vec3 location) {
        move(objectId, location, null);
    }

    /** Moves an object. Movements may be lost, but the last one arrives. */
    public void move(UUID objectId, Vec3 location, @Nullable Quat orientation) {
        if (!location.isFinite() || (orientation != null && !orientation.isFinite())) {
            throw new BadInputException("a number is NaN or infinite");
        }
        synchronized (self) {
            self.stir();
            OwnObject object = self.own.get(objectId);
            if (object != null) {
                object.pose.move(location, orientation);
            } else {
                Connection connection = self.requests.connected(objectId);
                Replica.Entry entry = Requests.entry(connection, objectId);
                Quat turn = orientation == null ? entry.pose().orientation() : orientation;
                connection.session.send(
                        new Mxp.MovementEvent(entry.index(), location.minus(connection.site.origin), turn),
                        Session.laneOf(objectId));
            }
        }
        self.wake.run();
    }

    /** Asks the bubble for everything about an object, in view or not. */
    public CompletableFuture<Snapshot> examine(UUID objectId) {
        return self.call(() -> self.requests.send(
                objectId,
                "EXAMINE",
                connection -> new Mxp.ExamineRequest(
                        objectId,
                        Optional.ofNullable(connection.replica.find(objectId))
                                .map(Replica.Entry::index)
                                .orElse(0)),
                (connection, response) -> response instanceof Extension.ExaminationEvent event
                        ? connection.replica.read(event.object(), event.extras())
                        : connection.replica.read(
                                Requests.as(Mxp.ExamineResponse.class, response).object(), Extras.NONE)));
    }

    /** Sends a payload from the avatar to the owner of an object, and gives the answer. */
    public CompletableFuture<Interaction> interact(UUID targetObjectId, String name, Payload payload) {
        return self.call(() -> self.requests.send(
                targetObjectId,
                "INTERACT",
                connection -> {
                    UUID source = connection.replica.find(self.avatarId) == null ? Ids.NIL : self.avatarId;
                    UUID owner = Optional.ofNullable(self.find(targetObjectId))
                            .map(Snapshot::ownerId)
                            .orElse(Ids.NIL);
                    return new Mxp.InteractRequest(
                            new Interaction(name, connection.participantId(), source, owner, targetObjectId, payload));
                },
                (connection, response) ->
                        Requests.as(Mxp.InteractResponse.class, response).interaction()));
    }

    /** Has an object act, for all who see it within {@code radius}; 0 means all who see it. */
    public void act(UUID sourceObjectId, String name, float radius, Payload payload) {
        var unused = self.call(() -> {
            Connection connection = self.requests.connected(sourceObjectId);
            // The reference takes a radius of 0 literally.
            float reach = radius == 0 && !connection.atOurs() ? 250 : radius;
            return connection.session.send(
                    new Mxp.ActionEvent(name, sourceObjectId, reach, payload), Session.laneOf(sourceObjectId));
        });
    }

    /** Chat from the avatar, for all who see it. */
    public void say(String text) {
        say(text, 0);
    }

    public void say(String text, float radius) {
        act(self.avatarId, CHAT, radius, Payload.text(text));
    }

    /** Tells all who see an object that it plays an animation clip. */
    public void animate(UUID objectId, String clip) {
        act(objectId, ANIMATE, 0, Payload.text(clip));
    }

    /** Sends an opaque frame of at most 1,200 bytes, once, on a channel whose name has at most 8. Needs the extension. */
    public void transmit(UUID sourceObjectId, String channel, float radius, byte[] frame) {
        if (frame.length > Extension.TelemetryEvent.MAX_DATA_BYTES) {
            throw new BadInputException(
                    "a telemetry frame has at most " + Extension.TelemetryEvent.MAX_DATA_BYTES + " bytes");
        }
        var unused = self.call(() -> {
            Connection connection = self.requests.connected(sourceObjectId);
            if (!connection.extended()) {
                throw new BadInputException(
                        "telemetry frames need the extension, and this connection is plain MXP 0.5");
            }
            int sequence = sequences.merge(sourceObjectId + channel, 1, Integer::sum);
            connection.session.sendUnguaranteed(Encoded.of(new Extension.TelemetryEvent(
                    Requests.entry(connection, sourceObjectId).index(), channel, sequence, radius, frame)));
            return sequence;
        });
    }

    /** Asks the avatar's bubble to send at most this much; 0 lifts the limit. */
    public void throttle(int bytesPerSecond) {
        var unused = self.call(() -> self.requests
                .connected(self.avatarId)
                .session
                .send(new Mxp.Throttle(bytesPerSecond), Session.GENERAL_LANE));
    }

    /** The bubbles that are linked to the avatar's. */
    public CompletableFuture<List<BubbleInfo>> neighbours() {
        return self.call(() -> {
            CompletableFuture<List<BubbleInfo>> listed = self.notices.await("LIST_BUBBLES");
            Optional.ofNullable(self.primary.joined())
                    .ifPresent(connection -> connection.listLinked(list -> {
                        if (connection.session.isOpen()) {
                            self.notices.complete(listed, list);
                        }
                    }));
            return listed;
        });
    }

    /** Leaves every bubble; its objects go with it. Completes within two seconds, answered or not. */
    public CompletableFuture<Void> leave() {
        return self.call(() -> {
            self.leaving = true;
            return closed();
        });
    }

    private <T> T read(Supplier<T> reading) {
        synchronized (self) {
            return reading.get();
        }
    }

    @Override
    public void start(InetSocketAddress local, Runnable wake) {
        self.wake = wake;
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        synchronized (self) {
            self.now = nowNanos;
            self.sessions.receive(from, datagram, length, nowNanos);
        }
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        long deadline;
        do {
            synchronized (self) {
                self.now = nowNanos;
                if (self.isIdle()) {
                    return self.idleUntil;
                }
                deadline = self.closed.isDone() ? NEVER : self.poll(out);
            }
        } while (deliverNotices());
        return deadline;
    }

    /** Listeners and continuations run without the lock. */
    private boolean deliverNotices() {
        boolean any = false;
        for (Runnable notice = nextNotice(); notice != null; notice = nextNotice()) {
            notice.run();
            any = true;
        }
        return any;
    }

    private @Nullable Runnable nextNotice() {
        synchronized (self) {
            return self.notices.next();
        }
    }
}
