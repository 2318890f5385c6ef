package dev.vwip.bubble.fanout;

import dev.vwip.bubble.dialect.Dialect;
import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.Peer;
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

/** Relays actions and telemetry to those who see their source and are within their radius; 0 means all who see it. */
public final class ActionRelay {
    private final World<Peer> world;

    public ActionRelay(World<Peer> world) {
        this.world = world;
    }

    /** An action is echoed to its sender, as the reference does. */
    public void relay(WorldObject<Peer> source, Mxp.ActionEvent action) {
        Map<Dialect, Encoded> forms = new HashMap<>(4);
        Function<Dialect, Encoded> encode = dialect -> Encoded.of(dialect.action(source.ownerId(), action));
        long lane = Session.laneOf(source.id());
        forAudience(
                source,
                action.radius(),
                peer -> peer.send(forms.computeIfAbsent(peer.dialect(), encode), lane, Order.LANE, null));
    }

    /** 0.5 has no unguaranteed message that could carry a frame, so plain peers get none. */
    public void relay(WorldObject<Peer> source, Extension.TelemetryEvent frame) {
        Encoded event = Encoded.of(new Extension.TelemetryEvent(
                source.index(), frame.channel(), frame.sequence(), frame.radius(), frame.data()));
        forAudience(source, frame.radius(), peer -> {
            if (peer.dialect().has(event.type()) && !owns(peer, source)) {
                peer.session().sendUnguaranteed(event);
            }
        });
    }

    private void forAudience(WorldObject<Peer> source, float radius, Consumer<Peer> send) {
        for (int i = 0; i < source.observerCount(); i++) {
            Viewer<Peer> viewer = world.viewer(source.observers()[i]);
            Peer peer = viewer.peer();
            if (radius <= 0 || peer instanceof Link || owns(peer, source) || viewer.distanceTo(source) <= radius) {
                send.accept(peer);
            }
        }
    }

    private static boolean owns(Peer peer, WorldObject<Peer> object) {
        return peer instanceof Member member && member.owns(object);
    }
}
