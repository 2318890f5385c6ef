package dev.vwip.bubble.fanout;

import dev.vwip.bubble.dialect.Dialect;
import dev.vwip.bubble.peer.FanoutMeter;
import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Mxp;
import dev.vwip.world.space.Viewer;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Relays actions and telemetry to those who see their source and are within their radius; 0 means all who see it. */
public final class ActionRelay {
    /** With this much of one source's waiting for a peer, the source is slowed to what the slowest peer takes. */
    private static final int BEHIND_BYTES = 256 << 10;

    private static final int BEHIND_MESSAGES = 8;
    private static final long SLOW_NANOS_PER_BYTE = 500_000;

    /** A peer that falls so many times as far behind all the same misses the source's actions, and slows it no longer. */
    private static final int HOPELESS = 4;

    private static final int QUEUED_OVERHEAD_BYTES = 64;

    /** What the slowest peer makes the action at hand cost. */
    private long slowNanos;

    private final Counters counters;
    private final FanoutMeter meter;
    private final World<Peer> world;

    public ActionRelay(World<Peer> world, FanoutMeter meter, Counters counters) {
        this.counters = counters;
        this.meter = meter;
        this.world = world;
    }

    /** An action is echoed to its sender, as the reference does. */
    public void relay(WorldObject<Peer> source, Mxp.ActionEvent action) {
        relay(source, action, peer -> true);
    }

    /** The sender gets its action back as it sent it, since that echo is how it knows that the bubble took it. */
    public void relayAmended(WorldObject<Peer> source, Mxp.ActionEvent amended, Peer sender, Mxp.ActionEvent sent) {
        relay(source, amended, peer -> !peer.equals(sender));
        relay(source, sent, sender::equals);
    }

    private void relay(WorldObject<Peer> source, Mxp.ActionEvent action, Predicate<Peer> wanted) {
        Map<Dialect, Encoded> forms = new HashMap<>(4);
        Function<Dialect, Encoded> encode = dialect -> Encoded.of(dialect.action(source.ownerId(), action));
        slowNanos = 0;
        forAudience(source, action.radius(), peer -> {
            if (wanted.test(peer)) {
                send(peer, source, forms.computeIfAbsent(peer.dialect(), encode));
            }
        });
        meter.addNanos(slowNanos);
    }

    private void send(Peer peer, WorldObject<Peer> source, Encoded action) {
        long lane = Session.laneOf(source.id());
        int bytes = action.body().length;
        int behind = peer.session().backlog(lane)
                / Math.max(BEHIND_MESSAGES, BEHIND_BYTES / (bytes + QUEUED_OVERHEAD_BYTES));
        if (behind >= HOPELESS && !peer.owns(source)) {
            counters.add(Counter.ACTIONS_SHED);
            return;
        }
        if (behind > 0) {
            slowNanos = bytes * SLOW_NANOS_PER_BYTE;
        }
        peer.perceptions().hurry(source);
        peer.send(action, lane, Order.LANE, null);
    }

    /** 0.5 has no unguaranteed message that could carry a frame, so plain peers get none. */
    public void relay(WorldObject<Peer> source, Extension.TelemetryEvent frame) {
        Encoded event = Encoded.of(new Extension.TelemetryEvent(
                source.index(), frame.channel(), frame.sequence(), frame.radius(), frame.data()));
        forAudience(source, frame.radius(), peer -> {
            if (peer.dialect().has(event.type()) && !peer.owns(source)) {
                peer.sendUnguaranteed(event);
            }
        });
    }

    private void forAudience(WorldObject<Peer> source, float radius, Consumer<Peer> send) {
        for (int i = 0; i < source.observerCount(); i++) {
            Viewer<Peer> viewer = world.viewer(source.observers()[i]);
            Peer peer = viewer.peer();
            if (radius <= 0 || peer instanceof Link || peer.owns(source) || viewer.distanceTo(source) <= radius) {
                send.accept(peer);
            }
        }
    }
}
