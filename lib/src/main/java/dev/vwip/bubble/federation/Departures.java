package dev.vwip.bubble.federation;

import static java.util.Objects.requireNonNull;

import dev.vwip.bubble.fanout.Announcer;
import dev.vwip.bubble.objects.Attachments;
import dev.vwip.bubble.objects.WorldEditor;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.bubble.peer.Request;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import dev.vwip.table.Table;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands objects to neighbours: IDENTIFY, then HANDOVER, then HANDOVER_EVENT to the owner. The object stays ours until
 * the neighbour says yes, with changes to it put off meanwhile, so a refusal or a broken link loses nothing.
 */
public final class Departures implements WorldEditor.MovementListener, Chore {
    private static final int REQUEST_BYTES = 500;
    private static final int MAX_REASON_CHARS = 1000;
    private static final long ANSWER_NANOS = 8_000_000_000L;

    private static final class Transfer {
        final WorldObject<Peer> object;
        final Link target;
        final List<Runnable> deferred = new ArrayList<>();
        final CompletableFuture<Void> done = new CompletableFuture<>();
        int requestId;

        /** Whether the neighbour may have taken a persistent object. Then only its answer unlocks the object. */
        boolean inDoubt;

        long deadline;
        long deferredBytes;

        Transfer(WorldObject<Peer> object, Link target) {
            this.object = object;
            this.target = target;
        }

        /** Whether the object's state has been sent, and so must not change. */
        boolean isFrozen() {
            return target.offered().contains(object);
        }
    }

    private final StoredHandovers stored;
    private final long maxDeferredBytes;
    private final Announcer announcer;
    private final Arrivals arrivals;
    private final World<Peer> world;
    private final Ghosts ghosts;
    private final BorderControl border;
    private final Attachments attachments;
    private final PeerRegistry peers;
    private final BubbleClock clock;
    private final Counters counters;
    private final Consumer<String> log;
    private final int maxDeferred;
    private final Crossings crossings;
    private final DepartureNotices notices;

    /** The neighbours of which the log has said that a participant on mxps cannot follow an object there. */
    private final Set<Link> insecure = new HashSet<>();

    private final Map<WorldObject<Peer>, Transfer> transfers = new LinkedHashMap<>();

    private final Map<Integer, Transfer> byRequest = new HashMap<>();
    private long deferredBytes;

    public Departures(
            Announcer announcer,
            Arrivals arrivals,
            World<Peer> world,
            Ghosts ghosts,
            BorderControl border,
            Attachments attachments,
            PeerRegistry peers,
            BubbleClock clock,
            Counters counters,
            Consumer<String> log,
            int maxDeferred,
            long maxDeferredBytes,
            StoredHandovers stored) {
        this.stored = stored;
        this.maxDeferredBytes = maxDeferredBytes;
        this.log = log;
        this.announcer = announcer;
        this.arrivals = arrivals;
        this.world = world;
        this.ghosts = ghosts;
        this.border = border;
        this.attachments = attachments;
        this.peers = peers;
        this.clock = clock;
        this.counters = counters;
        this.maxDeferred = maxDeferred;
        crossings = new Crossings(peers, attachments, ghosts, clock);
        notices = new DepartureNotices(world, peers);
    }

    @Override
    public void touched(WorldObject<Peer> object) {
        crossings.touched(object);
    }

    @Override
    public boolean isBusy() {
        return !crossings.isEmpty() || !transfers.isEmpty();
    }

    @Override
    public void run() {
        crossings.offerDue(this::tryStart);
        for (Transfer transfer : List.copyOf(transfers.values())) {
            if (transfer.deadline <= clock.now()) {
                finish(transfer, "the neighbour did not answer");
            }
        }
    }

    /** Returns whether the object need not be looked at again. */
    private boolean tryStart(WorldObject<Peer> object, Link target) {
        if (transfers.containsKey(object)) {
            return true;
        }
        if (!mayStart(object)) {
            return false;
        }
        var unused = start(object, target);
        return true;
    }

    /** Hands an object to a neighbour now, wherever it is. Throws {@link BadInputException}. */
    public CompletableFuture<Void> handOver(UUID objectId, UUID bubbleId) {
        WorldObject<Peer> object = world.find(objectId);
        Link link = peers.link(bubbleId);
        if (link == null) {
            throw new BadInputException("there is no link to bubble " + bubbleId);
        }
        if (object != null && attachments.parentOf(object) != null) {
            throw new BadInputException("the object is attached, and goes with its parent");
        }
        if (object == null || !mayStart(object)) {
            throw new BadInputException("the object is not in this bubble, or is already between two");
        }
        return start(object, link);
    }

    private boolean mayStart(WorldObject<Peer> object) {
        return object.isLocal()
                && peers.hasMember(object.ownerId())
                && !arrivals.isWaiting(object)
                && !transfers.containsKey(object)
                && stored.leavingFor(object) == null;
    }

    private CompletableFuture<Void> start(WorldObject<Peer> object, Link target) {
        Transfer transfer = new Transfer(object, target);
        transfers.put(object, transfer);
        Member owner = requireNonNull(peers.member(object.ownerId()));
        if (owner.isSecure() && target.secureAddress() == null) {
            String why =
                    target.info().name() + " has no secure address, so the objects of participants on mxps stay here";
            if (insecure.add(target)) {
                log.accept(why);
            }
            finish(transfer, why);
        } else {
            ask(transfer, new Mxp.IdentifyRequest(owner.id(), Arrivals.IDENTITY_TYPE, owner.identifier()));
        }
        return transfer.done;
    }

    private void ask(Transfer transfer, Message request) {
        transfer.requestId = transfer.target.ask(request, Session.laneOf(transfer.object.id()));
        transfer.deadline = transfer.inDoubt ? Node.NEVER : clock.now() + ANSWER_NANOS;
        byRequest.put(transfer.requestId, transfer);
    }

    public boolean isFrozen(WorldObject<Peer> object) {
        Transfer transfer = transfers.get(object);
        return transfer == null ? stored.leavingFor(object) != null : transfer.isFrozen();
    }

    /** Puts a change off until the object's handover ends, and returns false if there is no need. */
    public boolean defers(WorldObject<Peer> object, Request request, Runnable change) {
        if (!isFrozen(object)) {
            return false;
        }
        Transfer transfer = transfers.get(object);
        if (transfer == null) {
            throw Refused.invalid("the object is on its way to bubble " + stored.leavingFor(object)
                    + ", and locked until that answers");
        }
        int bytes = REQUEST_BYTES + request.message().encode().length;
        if (transfer.deferred.size() >= maxDeferred || deferredBytes + bytes > maxDeferredBytes) {
            throw Refused.unsupported(
                    Counter.LIMIT_PENDING_REQUESTS, "too many changes wait for the object's handover");
        }
        transfer.deferredBytes += bytes;
        deferredBytes += bytes;
        return transfer.deferred.add(change);
    }

    public void answered(Link link, Message.Response response) {
        Transfer transfer = byRequest.get(response.requestId());
        if (transfer == null || !transfer.target.equals(link)) {
            return;
        }
        byRequest.remove(response.requestId());
        transfer.inDoubt = false;
        if (response.failureCode() != Failure.NONE) {
            finish(transfer, "the neighbour refused: " + Failure.describe(response.failureCode()));
        } else if (!transfer.isFrozen()) {
            release(transfer);
        } else {
            commit(transfer.object, link);
            finish(transfer, null);
            for (WorldObject<Peer> child : attachments.childrenOf(transfer.object)) {
                if (mayStart(child)) {
                    var unused = start(child, link);
                }
            }
        }
    }

    /** A peer gives the reason for an answer that follows. */
    public void explained(Peer peer, Extension.Refusal refusal) {
        Transfer transfer = byRequest.get(refusal.requestId());
        if (transfer != null && transfer.target.equals(peer)) {
            notices.refused(transfer.object, transfer.target, Excerpt.of(refusal.reason(), MAX_REASON_CHARS));
        }
    }

    private void release(Transfer transfer) {
        Table table = transfer.object.table();
        try {
            if (table != null
                    && (table.hasOwnerOnly() || table.hasBubbleWritten())
                    && !transfer.target.dialectFor(table).carries(table)) {
                throw Refused.unauthorized(
                        "that bubble cannot read its schema, and so would not protect its properties");
            }
            border.release(transfer.object, transfer.target);
            if (transfer.object.isKept() && !StoredHandovers.mayOffer(transfer.object, transfer.target)) {
                throw Refused.invalid("that bubble cannot keep a persistent object");
            }
        } catch (Refused refused) {
            counters.add(refused.counter());
            notices.refused(transfer.object, transfer.target, String.valueOf(refused.getMessage()));
            finish(transfer, refused.getMessage());
            return;
        }
        WorldObject<Peer> parent = attachments.parentOf(transfer.object);
        if ((parent != null && parent.isLocal())
                || transfer.object.ownerId().equals(peers.self().id())) {
            finish(transfer, "the object has been attached, or taken by the bubble");
        } else if (!transfer.object.isRemoved()) {
            send(transfer);
        }
    }

    private void send(Transfer transfer) {
        Link target = transfer.target;
        target.offered().add(transfer.object);
        if (!transfer.object.isKept()) {
            offer(transfer);
            return;
        }
        stored.begin(transfer.object, target, durable -> {
            if (transfer.done.isDone()) {
                return;
            }
            if (durable) {
                offer(transfer);
            } else {
                finish(transfer, "the handover cannot be stored");
            }
        });
    }

    /** Repeats the offers of persistent objects that a neighbour did not answer, before the link broke or the bubble died. */
    public void resume(Link link) {
        for (WorldObject<Peer> object : stored.unanswered(link)) {
            if (StoredHandovers.mayOffer(object, link)) {
                Transfer transfer = new Transfer(object, link);
                transfers.put(object, transfer);
                link.offered().add(object);
                offer(transfer);
            }
        }
    }

    private void offer(Transfer transfer) {
        Link target = transfer.target;
        transfer.inDoubt = transfer.object.isKept();
        ask(
                transfer,
                target.supply(transfer.object.table())
                        .handoverRequest(
                                target.ourId(), target.info().id(), target.outward(stored.offer(transfer.object))));
    }

    private void commit(WorldObject<Peer> object, Link target) {
        counters.add(Counter.HANDOVERS_OUT);
        Snapshot state = object.snapshot();
        notices.handedOver(object, target);
        ghosts.keep(object, target);
        if (state.isPersistent()) {
            stored.complete(state.id(), target);
        }
    }

    public void linkEnded(Link link) {
        insecure.remove(link);
        for (Transfer transfer : List.copyOf(transfers.values())) {
            if (transfer.target.equals(link)) {
                finish(transfer, "the link broke");
            }
        }
    }

    @Override
    public void removed(WorldObject<Peer> object, boolean ejected) {
        crossings.forget(object);
        notices.forget(object);
        Transfer transfer = transfers.get(object);
        if (transfer != null && object.isLocal()) {
            finish(transfer, "the object is gone");
        }
    }

    private void finish(Transfer transfer, @Nullable String failure) {
        transfers.remove(transfer.object);
        deferredBytes -= transfer.deferredBytes;
        byRequest.remove(transfer.requestId);
        boolean offered = transfer.target.offered().remove(transfer.object);
        if (failure == null) {
            transfer.done.complete(null);
        } else {
            counters.add(Counter.HANDOVERS_REFUSED);
            if (!transfer.inDoubt) {
                stored.cancel(transfer.object);
            }
            transfer.done.completeExceptionally(new BadInputException(failure));
            if (!transfer.object.isRemoved()) {
                crossings.retryLater(transfer.object);
                if (offered) {
                    // The neighbour may yet take the object; being told that it is still here makes it let go.
                    announcer.repeat(transfer.target, transfer.object);
                }
            }
        }
        transfer.deferred.forEach(Runnable::run);
    }
}
