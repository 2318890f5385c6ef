package dev.vwip.bubble.peer;

import dev.vwip.bubble.dialect.Dialect;
import dev.vwip.bubble.dialect.PlainDialect;
import dev.vwip.table.Table;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extension.SecureAddressEvent;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Program;
import dev.vwip.wire.SecureAddress;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.PacketSequence;
import dev.vwip.world.replica.SharedTables;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The far end of a session that has been let in: a participant or a linked bubble. */
public abstract sealed class Peer implements Perceiver<Peer> permits Member, Link {
    private final Session session;
    private final PeerRegistry registry;
    private final PerceptionWindow<Peer> perceptions;
    private Dialect dialect;
    private final SharedTables tables =
            new SharedTables(table -> send(Encoded.of(table), Session.GENERAL_LANE, Order.FIRST, null));
    private final PacketSequence packets = new PacketSequence();
    private final boolean packsMovements;
    private final boolean shortensMovements;
    private String ending = "was closed";
    private boolean expelled;

    Peer(Session session, Program program, PeerRegistry registry) {
        this.registry = registry;
        this.perceptions = new PerceptionWindow<>(this, registry::isShortOfMemory);
        this.session = session;
        this.dialect = Dialect.of(program, registry.plainChat());
        this.packsMovements = this instanceof Member && dialect.has(MessageType.MOVEMENT_BATCH_EVENT);
        this.shortensMovements = packsMovements && dialect.has(MessageType.POSES_LOST);
        session.establish(program.extensionVersion());
    }

    @Override
    public final Session session() {
        return session;
    }

    public final Dialect dialect() {
        return dialect;
    }

    /** Lets its dialect follow what it sends. */
    public final void heard(Message message) {
        dialect = dialect.after(message);
    }

    public final PerceptionWindow<Peer> perceptions() {
        return perceptions;
    }

    /** Whether it is told the {@code visibility="owner"} properties of this owner's objects. */
    public abstract boolean seesAllOf(UUID ownerId);

    /** A state as it may be told it. */
    public final Snapshot shown(Snapshot state) {
        return seesAllOf(state.ownerId()) ? state : state.redacted();
    }

    /** How many participants may get what is sent to this peer. */
    abstract int audience();

    /** A neighbour gets movements exact, since it passes them on. */
    public final boolean packsMovements() {
        return packsMovements;
    }

    /** Whether it reads short batches. */
    public final boolean shortensMovements() {
        return shortensMovements;
    }

    /** The dialect in which it hears of an object with this table. It stays the same for as long as the object is in view. */
    public final Dialect dialectFor(@Nullable Table table) {
        return table == null || (dialect.carries(table) && tables.hasRoomFor(table)) ? dialect : PlainDialect.BARE;
    }

    @Override
    public final Dialect supply(@Nullable Table table) {
        Dialect spoken = dialectFor(table);
        if (table != null && spoken.carries(table) && tables.find(table.fingerprint()) == null) {
            tables.supply(registry.schemas().hold(table));
        }
        return spoken;
    }

    /** Where one of its packets stands among the others. */
    public final long position(int packetId) {
        return packets.unwrap(packetId);
    }

    public final SharedTables tables() {
        return tables;
    }

    /** A location in this bubble, in the coordinates that the peer is sent. */
    public abstract Vec3 outward(Vec3 location);

    public final Snapshot outward(Snapshot state) {
        return state.with(state.object()
                .withPose(outward(state.location()), state.object().orientation()));
    }

    /** Sends a request guaranteed, and returns the id that its answer will name. It never waits for a commit. */
    public final int ask(Message request, long lane) {
        Encoded encoded = Encoded.of(request);
        count(encoded.body().length);
        return session.send(encoded, lane, Order.LANE, null);
    }

    /** Sends a message guaranteed, after the earlier ones of its lane. */
    public final void send(Message message, long lane) {
        send(Encoded.of(message), lane, Order.LANE, null, registry.held().answeredBy(session, message));
    }

    @Override
    public final void send(Encoded message, long lane, Order order, @Nullable Runnable onDelivery) {
        send(message, lane, order, onDelivery, null);
    }

    private void send(
            Encoded message,
            long lane,
            Order order,
            @Nullable Runnable onDelivery,
            HeldMessages.@Nullable Asked answered) {
        count(message.body().length);
        if (registry.held().mayHold(order)) {
            registry.held().add(new HeldMessages.Held(session, message, lane, order, onDelivery, answered));
        } else {
            session.send(message, lane, order, onDelivery);
        }
    }

    public final void sendUnguaranteed(Encoded message) {
        count(message.body().length);
        session.sendUnguaranteed(message);
    }

    @Override
    public final void count(int bytes) {
        registry.meter().add(bytes, audience());
    }

    /** Ends the session once a last request has arrived. */
    final void dismiss(Message request) {
        send(Encoded.of(request), Session.GENERAL_LANE, Order.FIRST, session::close);
    }

    /** Tells it why it must go, and ends the session once it knows. Nothing that it asks counts from now on. */
    public final void expel(String verdict) {
        expelled = true;
        ending = "was " + verdict;
        if (dialect.has(MessageType.REFUSAL)) {
            send(Encoded.of(new Extension.Refusal(0, verdict)), Session.GENERAL_LANE, Order.FIRST, null);
        }
        dismiss(new Mxp.LeaveRequest());
    }

    public final boolean isExpelled() {
        return expelled;
    }

    /** Ends the session now. The log says {@code how} after the peer's name. */
    public final void close(String how) {
        ending = how;
        session.close();
    }

    /** What the log says of a session's end, after the peer's name. */
    public final String describe(Session.End end) {
        return switch (end) {
            case CLOSED -> ending;
            case SILENCE -> "fell silent";
            case UNACKNOWLEDGED -> "stopped acknowledging";
            case OVERFULL -> "went past a limit";
        };
    }

    /** Whether it is connected by mxps. */
    public final boolean isSecure() {
        return session.peer() instanceof SecureAddress;
    }

    /** Tells it of a bubble's secure address, if there is one and its dialect has the message. */
    public final void tell(@Nullable SecureAddressEvent address, long lane) {
        if (address != null && dialect.has(address.type())) {
            send(address, lane);
        }
    }
}
