package dev.vwip.bubble.peer;

import dev.vwip.bubble.dialect.Dialect;
import dev.vwip.bubble.dialect.PlainDialect;
import dev.vwip.table.Table;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension.SecureAddressEvent;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Program;
import dev.vwip.wire.SecureAddress;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.PacketSequence;
import dev.vwip.world.replica.SharedTables;
import org.jspecify.annotations.Nullable;

/** The far end of a session that has been let in: a participant or a linked bubble. */
public abstract sealed class Peer permits Member, Link {
    private final Session session;
    private final Dialect dialect;
    private final SharedTables tables =
            new SharedTables(table -> send(Encoded.of(table), Session.GENERAL_LANE, Order.FIRST, null));
    private final PacketSequence packets = new PacketSequence();
    private final boolean packsMovements;
    private String ending = "was closed";

    Peer(Session session, Program program) {
        this.session = session;
        this.dialect = Dialect.of(program);
        this.packsMovements = this instanceof Member && dialect.has(MessageType.MOVEMENT_BATCH_EVENT);
        session.establish(program.extensionVersion());
    }

    public final Session session() {
        return session;
    }

    public final Dialect dialect() {
        return dialect;
    }

    /** A neighbour gets movements exact, since it passes them on. */
    public final boolean packsMovements() {
        return packsMovements;
    }

    /** The dialect in which it hears of an object with this table. It stays the same for as long as the object is in view. */
    public final Dialect dialectFor(@Nullable Table table) {
        return table == null || (dialect.carries(table) && tables.hasRoomFor(table)) ? dialect : PlainDialect.BARE;
    }

    /** As {@link #dialectFor}, and first sends the table if the peer needs it. */
    public final Dialect supply(@Nullable Table table) {
        Dialect spoken = dialectFor(table);
        if (table != null && spoken.carries(table)) {
            tables.supply(table);
        }
        return spoken;
    }

    /** Where one of its packets stands among the others. */
    public final long position(int packetId) {
        return packets.unwrap(packetId);
    }

    final SharedTables tables() {
        return tables;
    }

    /** A location in this bubble, in the coordinates that the peer is sent. */
    public abstract Vec3 outward(Vec3 location);

    public final Snapshot outward(Snapshot state) {
        return state.with(state.object()
                .withPose(outward(state.location()), state.object().orientation()));
    }

    /** Sends a message guaranteed, after the earlier ones of its lane, and returns its id. */
    public final int send(Message message, long lane) {
        return send(Encoded.of(message), lane, Order.LANE, null);
    }

    /** See {@link Session#send(Encoded, long, Order, Runnable)}. */
    public final int send(Encoded message, long lane, Order order, @Nullable Runnable onDelivery) {
        return session.send(message, lane, order, onDelivery);
    }

    /** Ends the session once a last request has arrived. */
    final void dismiss(Message request) {
        send(Encoded.of(request), Session.GENERAL_LANE, Order.FIRST, session::close);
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
