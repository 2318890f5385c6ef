package dev.vwip.bubble;

import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.Member;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.SecureAddress;
import dev.vwip.wire.Vec3;
import dev.vwip.world.space.WorldObject;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * An MXP bubble: a sphere of space with its objects, participants and neighbours. It does no I/O; bind it with
 * {@code dev.vwip.net.Network}. Its methods may be called from any thread, and its futures complete on its own.
 */
public final class Bubble implements Node {
    private final int linkPort;
    private final BubbleAssembly assembly;

    /** Throws {@link BadInputException} if a name is too long for MXP, or the metadata systems cannot be ordered. */
    public Bubble(BubbleConfig config) {
        linkPort = config.linkPort;
        assembly = new BubbleAssembly(config);
    }

    public UUID id() {
        return assembly.peers.self().id();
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
        assembly.clock.wake();
        return assembly.links.attach(address, bubbleId, center);
    }

    /**
     * Tells its neighbours where it takes {@code mxps}. Until then they keep the objects of participants who came that way,
     * since those never follow an object to a plain address.
     */
    public synchronized void announceSecure(SecureAddress address) {
        assembly.clock.wake();
        assembly.peers.announceSecure(address);
    }

    /** Ends a link, and turns that neighbour away until the next {@link #attach} to it. False if there is none. */
    public synchronized boolean detach(UUID bubbleId) {
        assembly.clock.wake();
        return assembly.links.detach(bubbleId);
    }

    /** Hands an object to a neighbour now, wherever it is. Fails with {@link BadInputException}. */
    public CompletableFuture<Void> handOver(UUID objectId, UUID bubbleId) {
        return CompletableFuture.completedFuture(objectId)
                .thenComposeAsync(id -> assembly.departures.handOver(id, bubbleId), assembly.clock::later);
    }

    /** Ends each session of the user of this name, who is told the reason and may join again. Completes with their number. */
    public CompletableFuture<Integer> kick(String user, String reason) {
        return CompletableFuture.supplyAsync(() -> assembly.moderator.kick(user, reason), assembly.clock::later);
    }

    /** Whether a daemon has banned the user of this name. */
    public CompletableFuture<Boolean> isBanned(String user) {
        return CompletableFuture.supplyAsync(() -> assembly.bans.find(user).isPresent(), assembly.clock::later);
    }

    /** Reports to these timings from now on, in place of any earlier ones. */
    public synchronized void measure(BubbleTimings timings) {
        assembly.clock.reportTo(timings);
        assembly.sessions.reportRoundTrips(timings::roundTrip);
    }

    /** Takes leave of every peer. Completes when they have answered, or after a second, and all is stored. */
    public CompletableFuture<Void> stop() {
        return assembly.loop.stop();
    }

    public synchronized BubbleStatus status() {
        return new BubbleStatus(
                assembly.peers.self(),
                assembly.peers.members().stream().map(this::status).toList(),
                assembly.peers.links().stream().map(this::status).toList(),
                assembly.world.objects().size(),
                assembly.counters.snapshot());
    }

    private BubbleStatus.Member status(Member member) {
        return new BubbleStatus.Member(
                member.id(),
                member.identifier(),
                member.avatarId(),
                member.session().peer(),
                member.dialect().isExtended(),
                member.isDaemon(),
                assembly.world.ownedBy(member.id()).size(),
                Duration.ofNanos(member.session().roundTripNanos()));
    }

    private BubbleStatus.Neighbour status(Link link) {
        return new BubbleStatus.Neighbour(
                link.info(),
                link.session().peer(),
                link.dialect().isExtended(),
                assembly.ghosts.count(link),
                Duration.ofNanos(link.session().roundTripNanos()));
    }

    /** The decoder table with a fingerprint, where a participant who is here has sent it or an object has it. */
    public synchronized Optional<Table> table(UUID fingerprint) {
        return assembly.schemas
                .find(fingerprint)
                .or(() -> assembly.world.objects().stream()
                        .map(WorldObject::table)
                        .filter(table -> table != null && table.fingerprint().equals(fingerprint))
                        .findAny());
    }

    /** Every object, its neighbours' included. */
    public List<BubbleStatus.Resident> objects() {
        return objects(0, Integer.MAX_VALUE);
    }

    /**
     * A page of {@link #objects()}, by rising index. It holds the bubble up only for as long as the page takes.
     *
     * @param afterIndex the index of the previous page's last object, or 0
     */
    public synchronized List<BubbleStatus.Resident> objects(int afterIndex, int max) {
        return assembly.world.objectsAfter(afterIndex, max).stream()
                .map(object -> new BubbleStatus.Resident(object.snapshot(), object.isLocal()))
                .toList();
    }

    @Override
    public synchronized void start(InetSocketAddress local, Runnable wake) {
        assembly.clock.wakeWith(wake);
        assembly.peers.listenAt(local.getAddress(), linkPort == 0 ? local.getPort() : linkPort);
    }

    @Override
    public synchronized void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        assembly.loop.wake(nowNanos);
        try {
            assembly.sessions.receive(from, datagram, length, nowNanos);
        } catch (RuntimeException e) {
            assembly.counters.add(Counter.INTERNAL_ERRORS);
            throw e;
        }
    }

    @Override
    public synchronized long poll(long nowNanos, Outbox out) {
        return assembly.loop.poll(nowNanos, out);
    }
}
