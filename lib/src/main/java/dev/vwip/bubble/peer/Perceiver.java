package dev.vwip.bubble.peer;

import dev.vwip.bubble.dialect.Dialect;
import dev.vwip.table.Table;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.world.space.WorldObject;
import org.jspecify.annotations.Nullable;

/** What a {@link PerceptionWindow} needs of the peer that it tells. */
public interface Perceiver<V> {
    Session session();

    boolean owns(WorldObject<V> object);

    /** Whether the object is being handed over to it, so that it must not be told of it as ours. */
    boolean isOffered(WorldObject<V> object);

    /** An object's whole state as the peer is told it. Its table is sent now, if need be. */
    Encoded perception(WorldObject<V> object, boolean injected);

    /** Sends a table if the peer needs it, and returns the dialect in which it hears of objects that have it. */
    Dialect supply(@Nullable Table table);

    /** Sends a message guaranteed, once what it tells of is durable. */
    void send(Encoded message, long lane, Order order, @Nullable Runnable onDelivery);

    /** Measures a message that it is sent, now or later. */
    void count(int bytes);
}
