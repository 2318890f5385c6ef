package dev.vwip.bubble;

import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Mxp;
import dev.vwip.world.space.Viewer;
import dev.vwip.world.space.WorldObject;
import java.util.function.Consumer;

/** Relays actions and telemetry to those who see their source and are within their radius; 0 means all who see it. */
final class Actions {
    private final Parts bubble;

    Actions(Parts bubble) {
        this.bubble = bubble;
    }

    /** An action is echoed to its sender, as the reference does. */
    void relay(WorldObject<Peer> source, Mxp.ActionEvent action) {
        bubble.checks.finite(action.radius());
        bubble.checks.payload(action.payload());
        Encoded plain = Encoded.of(action);
        Encoded owned = Encoded.of(new Extension.OwnedActionEvent(source.ownerId(), action));
        long lane = Session.laneOf(source.id());
        forAudience(
                source,
                action.radius(),
                peer -> peer.session.send(peer.extended ? owned : plain, lane, Order.LANE, null));
    }

    /** 0.5 has no unguaranteed message that could carry a frame, so plain peers get none. */
    void relay(WorldObject<Peer> source, Extension.TelemetryEvent frame) {
        bubble.checks.finite(frame.radius());
        if (frame.data().length > Extension.TelemetryEvent.MAX_DATA_BYTES) {
            throw Refused.unsupported(
                    Counter.LIMIT_PAYLOAD,
                    "a telemetry frame has at most " + Extension.TelemetryEvent.MAX_DATA_BYTES + " bytes");
        }
        Encoded event = Encoded.of(new Extension.TelemetryEvent(
                source.index(), frame.channel(), frame.sequence(), frame.radius(), frame.data()));
        forAudience(source, frame.radius(), peer -> {
            if (peer.extended && !owns(peer, source)) {
                peer.session.sendUnguaranteed(event);
            }
        });
    }

    private void forAudience(WorldObject<Peer> source, float radius, Consumer<Peer> send) {
        for (int i = 0; i < source.observerCount(); i++) {
            Viewer<Peer> viewer = bubble.world.viewer(source.observers()[i]);
            Peer peer = viewer.peer();
            if (radius <= 0 || peer instanceof Link || owns(peer, source) || viewer.distanceTo(source) <= radius) {
                send.accept(peer);
            }
        }
    }

    private static boolean owns(Peer peer, WorldObject<Peer> object) {
        return peer instanceof Member member && member.id.equals(object.ownerId());
    }
}
