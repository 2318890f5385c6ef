package dev.vwip.bubble.federation;

import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Message;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.HashMap;
import java.util.Map;

/** Tells participants that an object has gone to a neighbour, or why it cannot. */
final class DepartureNotices {
    private final World<Peer> world;
    private final PeerRegistry peers;

    /** Why each object was last kept here, so that its owner hears a reason once, and not at each try. */
    private final Map<WorldObject<Peer>, String> reasons = new HashMap<>();

    DepartureNotices(World<Peer> world, PeerRegistry peers) {
        this.world = world;
        this.peers = peers;
    }

    /** Tells an object's owner why it stays. */
    void refused(WorldObject<Peer> object, Link target, String reason) {
        Member owner = peers.member(object.ownerId());
        if (owner != null && !reason.equals(reasons.put(object, reason))) {
            owner.explain(
                    object.id(),
                    "'" + object.snapshot().name() + "' cannot go to "
                            + target.info().name() + ": " + reason);
        }
    }

    /** Tells an object's observers. Once its owner has heard, the neighbour is told so. */
    void handedOver(WorldObject<Peer> object, Link target) {
        Snapshot state = object.snapshot();
        long lane = Session.laneOf(state.id());
        Runnable confirm = target.dialect().confirmsHandovers() && !state.isPersistent()
                ? () -> target.send(new Extension.HandoverConfirmation(state.id()), lane)
                : null;
        reasons.remove(object);
        Snapshot redacted = state.redacted();
        Map<Message, Encoded> forms = new HashMap<>();
        for (int i = 0; i < object.observerCount(); i++) {
            if (world.viewer(object.observers()[i]).peer() instanceof Member member) {
                boolean owner = member.owns(object);
                if (owner && member.isSecure()) {
                    member.tell(target.secureAddress(), lane);
                }
                Message event = member.dialect()
                        .handoverEvent(
                                peers.self().id(),
                                target.joinableBy(member),
                                member.seesAllOf(state.ownerId()) ? state : redacted,
                                owner);
                if (event != null) {
                    member.perceptions().hurry(object);
                    member.send(forms.computeIfAbsent(event, Encoded::of), lane, Order.LANE, owner ? confirm : null);
                }
            }
        }
    }

    void forget(WorldObject<Peer> object) {
        reasons.remove(object);
    }
}
