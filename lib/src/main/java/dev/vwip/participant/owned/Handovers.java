package dev.vwip.participant.owned;

import dev.vwip.participant.Event;
import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.callback.CallbackQueue;
import dev.vwip.participant.connection.Connection;
import dev.vwip.participant.connection.RemoteBubble;
import dev.vwip.participant.connection.RemoteBubbles;
import dev.vwip.transport.session.Encoded;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.world.Snapshot;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Follows a participant's objects from bubble to bubble, and ejects the copies that it could not follow. */
public final class Handovers {
    private static final int MAX_STRAYS = 1024;

    /** A copy of an object in a bubble that we could not reach, so that we gave that copy up. */
    private record Stray(UUID objectId, UUID bubbleId) {}

    /** An object whose new bubble is known by id alone. Its state tells one crossing from a later one of the same border. */
    private record Transit(Connection from, UUID targetId, Snapshot state) {}

    private final OwnObjects own;
    private final RemoteBubbles bubbles;
    private final CallbackQueue callbacks;
    private final Set<Stray> strays = new LinkedHashSet<>(2);
    private final Map<UUID, Transit> transits = new HashMap<>(2);

    public Handovers(OwnObjects own, RemoteBubbles bubbles, CallbackQueue callbacks) {
        this.own = own;
        this.bubbles = bubbles;
        this.callbacks = callbacks;
    }

    public void expect(Extension.SecureAddressEvent address) {
        bubbles.expect(address);
    }

    public void follow(Connection from, Extension.EntityHandoverEvent event) {
        RemoteBubble source = from.bubble();
        Snapshot state = from.replica().read(event.object(), event.extras());
        BubbleInfo target = event.target().withCenter(event.target().center().plus(source.origin()));
        boolean gift = target.id().equals(source.info().id());
        if (isOurs(from, state, target.id())) {
            transits.remove(state.id());
            RemoteBubble next = gift ? source : bubbles.neighbour(target, target.port(), source);
            OwnObject object = own.get(state.id());
            if (object != null && !gift) {
                object.departed(from);
            }
            own.handedOver(state, next);
        }
        if (!gift) {
            callbacks.event(new Event.HandedOver(state, source.info().id(), target));
        }
    }

    /** 0.5's event has only the target's id, so its address and centre are asked for. */
    public void follow(Connection from, Mxp.HandoverEvent event) {
        Snapshot state = from.replica().read(event.object(), Extras.NONE);
        if (!isOurs(from, state, event.targetBubbleId())) {
            return;
        }
        Transit transit = new Transit(from, event.targetBubbleId(), state);
        transits.put(state.id(), transit);
        Optional.ofNullable(own.get(state.id())).ifPresent(object -> object.departed(from));
        from.request(Encoded.of(new Mxp.ListBubblesRequest(Mxp.ListBubblesRequest.LINKED)), Ids.NIL, null, reply -> {
            if (transits.remove(state.id(), transit)) {
                arrive(transit, reply.answer() instanceof Mxp.ListBubblesResponse ? from.listed(reply) : List.of());
            }
        });
    }

    private void arrive(Transit transit, List<BubbleInfo> neighbours) {
        RemoteBubble source = transit.from().bubble();
        for (BubbleInfo target : neighbours) {
            int port = transit.from().dialect().joinPort(target);
            if (target.id().equals(transit.targetId()) && RemoteBubbles.isUsable(target, port)) {
                own.handedOver(transit.state(), bubbles.neighbour(target, port, source));
                callbacks.event(
                        new Event.HandedOver(transit.state(), source.info().id(), target));
                return;
            }
        }
        fallBack(transit.state().id(), transit.targetId(), source);
    }

    /** Whether a handover is of an object that we own, from where we know it to be. Any other copy is a stray. */
    private boolean isOurs(Connection from, Snapshot state, UUID targetId) {
        OwnObject object = own.get(state.id());
        if (state.isPersistent()) {
            return state.ownerId().equals(from.participantId())
                    && (object == null
                            || !state.predates(object.snapshot().extras().changedAt()));
        }
        Transit transit = transits.get(state.id());
        UUID sourceId = from.bubble().info().id();
        boolean owned = object != null || state.ownerId().equals(from.participantId());
        boolean stray = strays.remove(new Stray(state.id(), sourceId));
        boolean real = object == null
                ? !stray
                : transit == null
                        ? object.home().equals(from.bubble())
                        : transit.targetId().equals(sourceId);
        if (object != null && !real && object.home().info().id().equals(targetId)) {
            object.expectReturn();
        }
        if (owned && !real) {
            addStray(state.id(), targetId);
        }
        return owned && real;
    }

    /** A neighbour refuses us, or has never answered, so the objects that were handed to it go back. */
    public void cannotEnter(RemoteBubble bubble) {
        RemoteBubble parent = bubble.parent();
        if (parent != null) {
            own.at(bubble).forEach(object -> fallBack(object.id(), bubble.info().id(), parent));
        }
    }

    /**
     * A bubble is dead. The avatar goes to another, if there is one. The other objects are given up once another bubble
     * answers: until then the fault may be in our own network, and the only bubble is waited for without end.
     */
    public void died(RemoteBubble bubble) {
        boolean elsewhere = bubbles.primary().joined() != null;
        RemoteBubble refuge = elsewhere ? bubbles.primary() : bubble.parent();
        for (OwnObject object : own.at(bubble)) {
            if (elsewhere && object.isPersistent()) {
                leaveBehind(object);
            } else if (own.isAvatar(object.id()) && refuge != null) {
                fallBack(object.id(), bubble.info().id(), refuge);
            } else if (elsewhere) {
                object.drop(
                        new NoAnswerException("its bubble, " + bubble.describe() + ", has stopped answering"), true);
                addStray(object.id(), bubble.info().id());
            }
        }
    }

    /** Takes an object to a bubble that we can reach, from one that we cannot. */
    private void fallBack(UUID objectId, UUID unreachableId, RemoteBubble refuge) {
        OwnObject object = own.get(objectId);
        if (object != null && object.isPersistent()) {
            leaveBehind(object);
            return;
        }
        if (object != null) {
            object.moveTo(bubbles.include(refuge));
        }
        addStray(objectId, unreachableId);
    }

    /** Its bubble gives it back when the user next joins there. */
    private static void leaveBehind(OwnObject object) {
        object.drop(
                new NoAnswerException("it is kept in " + object.home().describe() + ", which cannot be reached"), true);
    }

    private void addStray(UUID objectId, UUID bubbleId) {
        strays.add(new Stray(objectId, bubbleId));
        if (strays.size() > MAX_STRAYS) {
            strays.remove(strays.iterator().next());
        }
        for (Connection connection : bubbles.joined()) {
            eject(new Stray(objectId, bubbleId), connection);
        }
    }

    public void ejectStrays(Connection connection) {
        List.copyOf(strays).forEach(stray -> eject(stray, connection));
    }

    private void eject(Stray stray, Connection connection) {
        if (!stray.bubbleId().equals(connection.bubble().info().id())) {
            return;
        }
        OwnObject object = own.get(stray.objectId());
        if (object != null && object.home().equals(connection.bubble())) {
            strays.remove(stray);
        } else {
            connection.eject(stray.objectId(), reply -> {
                if (reply.answer() != null) {
                    strays.remove(stray);
                }
            });
        }
    }
}
