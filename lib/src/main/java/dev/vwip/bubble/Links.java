package dev.vwip.bubble;

import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Program;
import dev.vwip.wire.Vec3;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Attaches to neighbours, accepts them, and keeps at most one link to each. */
final class Links {
    private static final long REDIAL_NANOS = 500_000_000;

    /** A neighbour that we were told to stay attached to. */
    private static final class Dial {
        final InetSocketAddress address;
        final UUID targetId;
        final Vec3 center;
        final CompletableFuture<BubbleInfo> attached = new CompletableFuture<>();

        @Nullable
        UUID reachedId;

        @Nullable
        Session session;

        long retryAt;
        int lastFailure;

        /** A bubble of ours may come back under another id, and takes the nil id; the reference takes only its own. */
        boolean ours;

        Dial(InetSocketAddress address, UUID targetId, Vec3 center) {
            this.address = address;
            this.targetId = targetId;
            this.center = center;
        }
    }

    private final Parts bubble;
    private final Map<UUID, Link> links = new LinkedHashMap<>();
    private final Map<InetSocketAddress, Dial> dials = new LinkedHashMap<>();

    /** Neighbours that we detached from, and that would otherwise come straight back. */
    private final Set<UUID> detached = new HashSet<>();

    Links(Parts bubble) {
        this.bubble = bubble;
    }

    Collection<Link> all() {
        return links.values();
    }

    @Nullable
    Link find(UUID id) {
        return links.get(id);
    }

    CompletableFuture<BubbleInfo> attach(InetSocketAddress address, UUID targetId, Vec3 center) {
        Dial old = dials.get(address);
        if (old != null && old.center.equals(center) && old.targetId.equals(targetId)) {
            return old.attached;
        }
        Dial dial = new Dial(address, targetId, center);
        dials.put(address, dial);
        if (old != null) {
            cancel(old);
        }
        return dial.attached;
    }

    private static void cancel(Dial dial) {
        dial.attached.cancel(false);
        if (dial.session != null) {
            dial.session.close();
        }
    }

    boolean detach(UUID id) {
        boolean dialled = dials.values().removeIf(dial -> id.equals(dial.reachedId));
        Link link = links.get(id);
        if (link != null) {
            detached.add(id);
            link.session.send(new Mxp.DetachRequest(), Session.GENERAL_LANE);
            link.session.closeWhenDelivered();
        }
        return dialled || link != null;
    }

    boolean isBusy() {
        return dials.values().stream().anyMatch(this::isDown);
    }

    private boolean isDown(Dial dial) {
        return dial.session == null && !links.containsKey(dial.reachedId);
    }

    void redial() {
        for (Dial dial : dials.values()) {
            if (isDown(dial) && dial.retryAt <= bubble.now && !bubble.stopping) {
                dial(dial);
            }
        }
    }

    private void dial(Dial dial) {
        Session session = bubble.sessions.open(dial.address);
        dial.session = session;
        Opening[] opening = new Opening[1];
        opening[0] = new Opening(
                bubble,
                (message, id) -> {
                    if (message instanceof Mxp.AttachResponse response) {
                        answered(dial, session, response, opening[0]);
                    }
                },
                end -> down(dial));
        session.listen(opening[0]);
        session.send(
                Encoded.of(new Mxp.AttachRequest(
                        dial.ours ? Ids.NIL : dial.targetId, describe(dial.center), Program.EXTENDED)),
                Session.GENERAL_LANE,
                Order.FIRST,
                null);
    }

    private void down(Dial dial) {
        dial.session = null;
        dial.retryAt = bubble.now + REDIAL_NANOS;
    }

    private void answered(Dial dial, Session session, Mxp.AttachResponse response, Opening opening) {
        BubbleInfo neighbour = response.bubble().withCenter(dial.center);
        int code = response.failureCode() != Failure.NONE ? response.failureCode() : verdict(neighbour, true);
        dial.reachedId = neighbour.id();
        if (code == Failure.NONE) {
            detached.remove(neighbour.id());
            dial.ours = response.program().extended();
            opening.replayTo(establish(
                    new Link(bubble, session, neighbour, response.program().extended(), true, bubble.self.id())));
        } else {
            if (code != dial.lastFailure && code != Failure.RESERVED_ID) {
                bubble.log("the link to " + dial.address + " was refused: " + Failure.describe(code));
            }
            session.close();
        }
        dial.lastFailure = code;
        Link link = links.get(neighbour.id());
        if (link != null) {
            dial.attached.complete(link.info);
        }
    }

    void accept(Session session, Mxp.AttachRequest request, int requestId) {
        BubbleInfo neighbour = request.bubble();
        InetAddress address = session.peer().getAddress();
        boolean allowed = address.isLoopbackAddress()
                || bubble.config.allowedLinks.test(address)
                || dials.keySet().stream()
                        .anyMatch(dialled -> dialled.getAddress().equals(address));
        int code = !allowed || detached.contains(neighbour.id())
                ? Failure.UNAUTHORIZED
                : !bubble.isSelf(request.targetBubbleId()) ? Failure.UNKNOWN_ID : verdict(neighbour, false);
        // The reference takes an answer under any other id than the one it asked for as another bubble's.
        boolean swapped = !request.program().extended()
                && Ids.swapOrder(request.targetBubbleId()).equals(bubble.self.id());
        UUID ourId = swapped ? request.targetBubbleId() : bubble.self.id();
        Vec3 center = code == Failure.NONE ? neighbour.center() : Vec3.ZERO;
        session.send(
                Encoded.of(
                        new Mxp.AttachResponse(requestId, code, describe(center).withId(ourId), Program.EXTENDED)),
                Session.GENERAL_LANE,
                Order.FIRST,
                null);
        if (code == Failure.NONE) {
            establish(new Link(bubble, session, neighbour, request.program().extended(), false, ourId));
        } else {
            bubble.counters.add(Counter.REFUSED_LINKS);
            session.closeWhenDelivered();
        }
    }

    /** Where two bubbles dial each other, the link that the lower id dialled is the one that stays. */
    private int verdict(BubbleInfo neighbour, boolean dialled) {
        Link existing = links.get(neighbour.id());
        boolean wePrevail = bubble.self.id().compareTo(neighbour.id()) < 0;
        if (neighbour.id().equals(bubble.self.id())
                || (existing != null && existing.dialled != dialled && wePrevail != dialled)) {
            return Failure.RESERVED_ID;
        }
        boolean finite =
                neighbour.center().isFinite() && Float.isFinite(neighbour.range() + neighbour.perceptionRange());
        return !finite || (existing == null && bubble.admission.isFull()) ? Failure.UNSUPPORTED : Failure.NONE;
    }

    private Link establish(Link link) {
        Link replaced = links.get(link.info.id());
        if (replaced != null) {
            replaced.session.close();
        }
        links.put(link.info.id(), link);
        link.session.listen(link);
        link.perceive();
        bubble.world.objects().forEach(bubble.departures::consider);
        bubble.log("linked to " + link.info.name() + " (" + link.info.id() + ")");
        return link;
    }

    void ended(Link link, Session.End end) {
        links.remove(link.info.id(), link);
        dials.values().stream()
                .filter(dial -> link.session.equals(dial.session))
                .forEach(this::down);
        if (!bubble.stopping) {
            bubble.departures.linkEnded(link);
            bubble.interactions.forget(link);
            link.replica.clear();
            bubble.log("the link to " + link.info.name() + " " + Parts.describe(end));
        }
    }

    /** This bubble as a neighbour at {@code center} sees it. */
    private BubbleInfo describe(Vec3 center) {
        return bubble.self.withCenter(Vec3.ZERO.minus(center));
    }

    Mxp.ListBubblesResponse list(Peer asker, int listType) {
        Stream<BubbleInfo> listed = listType == Mxp.ListBubblesRequest.HOSTED
                ? Stream.of(bubble.self)
                : links.values().stream().map(link -> link.info);
        return new Mxp.ListBubblesResponse(listed.map(info -> info.withCenter(asker.outward(info.center())))
                .toList());
    }
}
