package dev.vwip.bubble;

import dev.vwip.io.BadInputException;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Vec3;
import dev.vwip.world.space.WorldObject;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * An MXP bubble: a sphere of space with its objects, participants and neighbours. It does no I/O; bind it with
 * {@code dev.vwip.net.Network}. Its methods may be called from any thread, and its futures complete on its own.
 */
public final class Bubble implements Node {
    private static final long CHORES_NANOS = 50_000_000;
    private static final long FAREWELL_NANOS = 1_000_000_000;

    /** After a stall a whole crowd seems to have stopped, and telling everyone at once would cause the next stall. */
    private static final int LAST_POSES_PER_CHORES = 5000;

    private final Parts parts;
    private final Fanout fanout;
    private final Ticks ticks;
    private final List<WorldObject<Peer>> moved = new ArrayList<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();

    private long choresAt;
    private long stopAt = NEVER;

    /** Throws {@link BadInputException} if a name is too long for MXP, or the metadata systems cannot be ordered. */
    public Bubble(BubbleConfig config) {
        parts = new Parts(config);
        fanout = new Fanout(parts);
        ticks = new Ticks(parts);
        var unused = parts.admission.response(0, Failure.NONE, Ids.NIL, Ids.NIL).encode();
    }

    public UUID id() {
        return parts.config.id;
    }

    /**
     * Attaches to a bubble whose centre is at {@code center} in this one's coordinates, and again after every break.
     *
     * @param bubbleId the nil id takes whichever bubble is there, if that is one of ours
     * @return completes at the first success
     */
    public synchronized CompletableFuture<BubbleInfo> attach(InetSocketAddress address, UUID bubbleId, Vec3 center) {
        if (!center.isFinite()) {
            throw new BadInputException("a neighbour's centre must be finite");
        }
        parts.wake.run();
        return parts.links.attach(address, bubbleId, center);
    }

    /** Ends a link, and turns that neighbour away until the next {@link #attach} to it. False if there is none. */
    public synchronized boolean detach(UUID bubbleId) {
        parts.wake.run();
        return parts.links.detach(bubbleId);
    }

    /** Hands an object to a neighbour now, wherever it is. Fails with {@link BadInputException}. */
    public CompletableFuture<Void> handOver(UUID objectId, UUID bubbleId) {
        return CompletableFuture.completedFuture(objectId)
                .thenComposeAsync(id -> startHandover(id, bubbleId), parts::later);
    }

    private CompletableFuture<Void> startHandover(UUID objectId, UUID bubbleId) {
        WorldObject<Peer> object = parts.world.find(objectId);
        Link link = parts.links.find(bubbleId);
        if (link == null) {
            throw new BadInputException("there is no link to bubble " + bubbleId);
        }
        if (object == null || !parts.departures.mayStart(object)) {
            throw new BadInputException("the object is not in this bubble, or is already between two");
        }
        return parts.departures.start(object, link);
    }

    /** Takes leave of every peer. Completes when they have answered, or after a second. */
    public CompletableFuture<Void> stop() {
        parts.later(() -> {
            if (!parts.stopping) {
                parts.stopping = true;
                stopAt = parts.now + FAREWELL_NANOS;
                parts.members.values().forEach(member -> farewell(member, new Mxp.LeaveRequest()));
                parts.links.all().forEach(link -> farewell(link, new Mxp.DetachRequest()));
            }
        });
        return stopped.copy();
    }

    private static void farewell(Peer peer, Message request) {
        peer.session.send(Encoded.of(request), Session.GENERAL_LANE, Order.FIRST, peer.session::close);
    }

    public synchronized BubbleStatus status() {
        List<BubbleStatus.Member> members = parts.members.values().stream()
                .map(m -> new BubbleStatus.Member(
                        m.id,
                        m.identifier,
                        m.avatarId,
                        m.session.peer(),
                        m.extended,
                        m.daemon,
                        parts.world.ownedBy(m.id).size(),
                        Duration.ofNanos(m.session.roundTripNanos())))
                .toList();
        List<BubbleStatus.Neighbour> links = parts.links.all().stream()
                .map(l -> new BubbleStatus.Neighbour(
                        l.info,
                        l.session.peer(),
                        l.extended,
                        l.replica.entries().size(),
                        Duration.ofNanos(l.session.roundTripNanos())))
                .toList();
        return new BubbleStatus(
                parts.self, members, links, parts.world.objects().size(), parts.counters.snapshot());
    }

    /** Every object, its neighbours' included. */
    public synchronized List<BubbleStatus.Resident> objects() {
        return parts.world.objects().stream()
                .map(object -> new BubbleStatus.Resident(object.snapshot(), object.isLocal()))
                .toList();
    }

    @Override
    public synchronized void start(InetSocketAddress local, Runnable wake) {
        parts.wake = wake;
        int port = parts.config.linkPort == 0 ? local.getPort() : parts.config.linkPort;
        parts.self = parts.self.withAddress(local.getAddress().getHostAddress().replaceFirst("%.*", ""), port);
    }

    @Override
    public synchronized void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        parts.now = nowNanos;
        try {
            parts.sessions.receive(from, datagram, length, nowNanos);
        } catch (RuntimeException e) {
            parts.counters.add(Counter.INTERNAL_ERRORS);
            throw e;
        }
    }

    @Override
    public synchronized long poll(long nowNanos, Outbox out) {
        parts.now = nowNanos;
        parts.runTasks();
        if (nowNanos >= choresAt && hasChores()) {
            chores();
        }
        int turn = ticks.next();
        if (nowNanos >= ticks.dueAt(turn)) {
            tick(turn, out);
        }
        long deadline = Math.min(parts.sessions.poll(nowNanos, out), stopAt);
        if (parts.stopping
                && (nowNanos >= stopAt
                        || parts.members.size() + parts.links.all().size() == 0)) {
            stopAt = NEVER;
            stopped.complete(null);
        }
        deadline = Math.min(deadline, ticks.dueAt(ticks.next()));
        return hasChores() ? Math.min(deadline, choresAt) : deadline;
    }

    /** Guaranteed messages go first, so that an object's PERCEPTION is in an older packet than its movement. */
    private void tick(int turn, Outbox out) {
        if (turn != Ticks.MESSAGES) {
            parts.world.takeMoved(turn, moved);
            moved.forEach(parts::touched);
        }
        int messaged = parts.sessions.flushQueued(parts.now, out);
        ticks.done(turn, messaged, fanout.send(moved, out));
        moved.clear();
    }

    private boolean hasChores() {
        return !parts.stopping
                && (parts.world.hasUnsettled()
                        || parts.announcer.isBusy()
                        || parts.interactions.isBusy()
                        || parts.ghosts.isBusy()
                        || parts.arrivals.isBusy()
                        || parts.departures.isBusy()
                        || parts.systems.isBusy()
                        || parts.links.isBusy());
    }

    private void chores() {
        choresAt = parts.now + CHORES_NANOS;
        parts.world.settle(parts.now, LAST_POSES_PER_CHORES, parts.announcer::rested);
        parts.announcer.releaseDue();
        parts.interactions.expire();
        parts.ghosts.expire();
        parts.arrivals.expire();
        parts.departures.advance();
        parts.systems.run();
        parts.links.redial();
    }
}
