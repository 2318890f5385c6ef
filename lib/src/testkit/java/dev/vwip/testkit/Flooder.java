package dev.vwip.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.table.Table;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.session.Counters;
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
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Program;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A participant with no manners: it sends one kind of message as fast as the bubble takes it. */
public final class Flooder implements Node, SessionListener {
    private static final int QUEUED_BYTES = 128 << 10;
    private static final int MOVERS = 500;
    private static final long MOVE_NANOS = 2_000_000;
    private static final Payload LARGE = Payload.text("x".repeat(250_000));

    /** What it sends. */
    public enum Kind {
        CHAT,
        LARGE_CHAT,
        INJECT,
        LARGE_INJECT,
        MODIFY,
        EJECT,
        INTERACT,
        LARGE_INTERACT,
        EXAMINE,
        SCHEMAS,
        MOVEMENT,
        TELEPORT,
        TELEMETRY,
        JOINS
    }

    private final InetSocketAddress bubble;
    private final Kind kind;
    private final RandomGenerator random;
    private final Sessions sessions;
    private final List<Integer> ownIndexes = new ArrayList<>();
    private Session session;
    private UUID id = Ids.NIL;
    private UUID avatarId;
    private UUID target = Ids.NIL;
    private long moveAt;
    private final AtomicInteger sent = new AtomicInteger();
    private final AtomicInteger sessionsEnded = new AtomicInteger();

    public Flooder(InetSocketAddress bubble, Kind kind, RandomGenerator random) {
        this.bubble = bubble;
        this.kind = kind;
        this.random = random;
        sessions = new Sessions(random, new Counters(), SessionLimits.DEFAULT, opened -> null);
        join();
    }

    public int sent() {
        return sent.get();
    }

    public int sessionsEnded() {
        return sessionsEnded.get();
    }

    private void join() {
        avatarId = Ids.random(random);
        ownIndexes.clear();
        session = sessions.open(bubble);
        session.listen(this);
        session.send(
                Encoded.of(new Mxp.JoinRequest(Ids.NIL, avatarId, "", "", "flooder", "", 0, "", Program.CURRENT)),
                Session.GENERAL_LANE,
                Order.FIRST,
                null);
    }

    @Override
    public void onMessage(Message message, int messageId, int packet) {
        if (message instanceof Mxp.JoinResponse response && response.failureCode() == Failure.NONE) {
            id = response.participantId();
            session.establish(response.program().extensionVersion());
            send(new Mxp.InjectRequest(object(avatarId, kind == Kind.EXAMINE ? LARGE : Payload.NONE)));
            for (int i = 0; i < MOVERS && (kind == Kind.MOVEMENT || kind == Kind.TELEPORT); i++) {
                send(new Mxp.InjectRequest(object(Ids.random(random), Payload.NONE)));
            }
        } else if (message instanceof Extension.InjectionEvent event) {
            perceive(event.object());
        } else if (message instanceof Extension.EntityPerceptionEvent event) {
            perceive(event.object());
        } else if (message instanceof Mxp.InjectResponse && kind == Kind.JOINS) {
            send(new Mxp.LeaveRequest());
        } else if (message instanceof Mxp.LeaveResponse) {
            session.close();
        }
    }

    private void perceive(ObjectState object) {
        if (!object.ownerId().equals(id)) {
            target = object.id();
        } else if (ownIndexes.size() <= MOVERS) {
            ownIndexes.add(object.index());
        }
    }

    @Override
    public void onMovement(int objectIndex, Pose pose, int packet) {}

    @Override
    public void onEnd(Session.End end) {
        sessionsEnded.getAndIncrement();
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long now) {
        sessions.receive(from, datagram, length, now);
    }

    @Override
    public long poll(long now, Outbox out) {
        boolean unguaranteed = kind == Kind.MOVEMENT || kind == Kind.TELEPORT || kind == Kind.TELEMETRY;
        if (!session.isOpen() && kind == Kind.JOINS) {
            join();
        }
        boolean ready = session.isOpen() && !ownIndexes.isEmpty() && kind != Kind.JOINS;
        // Making many tables at once would keep its thread from reading for longer than a session lasts.
        int queued = kind == Kind.SCHEMAS ? QUEUED_BYTES / 64 : QUEUED_BYTES;
        while (ready && !unguaranteed && session.queuedBytes() < queued) {
            flood();
        }
        if (unguaranteed && now >= moveAt) {
            moveAt = now + MOVE_NANOS;
            for (int i = 0; i < 100 && ready; i++) {
                stream(ownIndexes.get(sent.getAndIncrement() % ownIndexes.size()));
            }
        }
        sessions.flushQueued(now, out);
        return Math.min(sessions.poll(now, out), unguaranteed ? moveAt : NEVER);
    }

    private void flood() {
        UUID fresh = Ids.random(random);
        send(
                switch (kind) {
                    case CHAT -> new Mxp.ActionEvent("Chat", avatarId, 0, Payload.text("flood " + sent));
                    case LARGE_CHAT -> new Mxp.ActionEvent("Chat", avatarId, 0, LARGE);
                    case INJECT, EJECT -> new Mxp.InjectRequest(object(fresh, Payload.NONE));
                    case LARGE_INJECT -> new Mxp.InjectRequest(object(fresh, LARGE));
                    case MODIFY -> new Mxp.ModifyRequest(object(avatarId, Payload.text("version " + sent)));
                    case INTERACT ->
                        new Mxp.InteractRequest(new Interaction("poke", id, avatarId, Ids.NIL, target, Payload.NONE));
                    case LARGE_INTERACT ->
                        new Mxp.InteractRequest(new Interaction("poke", id, avatarId, Ids.NIL, target, LARGE));
                    case EXAMINE -> new Mxp.ExamineRequest(avatarId, 0);
                    case SCHEMAS -> new Extension.SchemaTable(table(fresh).toBytes());
                    default -> throw new AssertionError(kind);
                });
        if (kind == Kind.EJECT) {
            send(new Mxp.EjectRequest(fresh));
        }
    }

    private static Table table(UUID unique) {
        String properties = IntStream.rangeClosed(1, 50)
                .mapToObj(nid -> "<property nid='" + nid + "'><name>p" + nid + "</name><type>int32</type></property>")
                .collect(Collectors.joining());
        return Table.parse(
                "flood.xml",
                ("<vwipschema target='entity' version='1.0' id='urn:uuid:" + unique + "'>"
                                + properties.replace(
                                        ">p1<", ">p" + Long.toHexString(unique.getMostSignificantBits()) + "<")
                                + "</vwipschema>")
                        .getBytes(UTF_8));
    }

    private void stream(int index) {
        if (kind == Kind.TELEMETRY) {
            session.sendUnguaranteed(
                    Encoded.of(new Extension.TelemetryEvent(index, "noise", sent(), 0, new byte[100])));
        } else {
            boolean away = kind == Kind.TELEPORT && index != ownIndexes.get(0) && random.nextBoolean();
            session.sendMovement(index, new Pose().set(new Vec3(away ? 900 : random.nextFloat(), 0, 0), Quat.IDENTITY));
        }
    }

    private void send(Message message) {
        sent.getAndIncrement();
        session.send(message, Session.GENERAL_LANE);
    }

    private static ObjectState object(UUID id, Payload payload) {
        return new ObjectState(
                id,
                0,
                Ids.NIL,
                Ids.NIL,
                "flood",
                "",
                Ids.NIL,
                Vec3.ZERO,
                Vec3.ZERO,
                Vec3.ZERO,
                Quat.IDENTITY,
                Quat.ZERO,
                Quat.ZERO,
                0,
                0,
                payload);
    }
}
