package dev.vwip.bubble.admission;

import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.bubble.requests.PeerRouter;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Program;
import dev.vwip.wire.SecureAddress;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.codec.Packets;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Answers ATTACH, attaches to the neighbours that it was given, and keeps at most one link to each. */
public final class Links implements Chore {
    private static final long REDIAL_NANOS = 500_000_000;
    private static final long STRANGER_LOG_GAP_NANOS = 60_000_000_000L;

    /** Long enough to reach a neighbour's next run by mxps, where the dead connection must time out first. */
    private static final long RESTART_NANOS = 10_000_000_000L;

    /** A neighbour that we were told to stay attached to. */
    private static final class Dial {
        final InetSocketAddress address;
        final UUID targetId;
        final Vec3 center;
        final CompletableFuture<BubbleInfo> attached = new CompletableFuture<>();

        @Nullable
        BubbleInfo reached;

        @Nullable
        Session session;

        long retryAt;

        /** The log's line about a silence, kept back until {@link #silenceAt} in case its cause is a restart. */
        @Nullable
        String silence;

        long silenceAt;

        /** What the log last said was wrong, so that it says so once. */
        String trouble = "";

        /** A bubble of ours may come back under another id, and takes the nil id; the reference takes only its own. */
        boolean ours;

        Dial(InetSocketAddress address, UUID targetId, Vec3 center) {
            this.address = address;
            this.targetId = targetId;
            this.center = center;
        }

        UUID neighbourId() {
            return reached == null ? targetId : reached.id();
        }
    }

    private final Predicate<InetAddress> allowed;
    private final boolean trustLoopback;
    private final boolean certifiedOnly;
    private final Sessions sessions;
    private final PeerRegistry peers;
    private final PeerRouter router;
    private final BubbleClock clock;
    private final Counters counters;
    private final BiConsumer<Level, String> log;
    private final Map<InetSocketAddress, Dial> dials = new LinkedHashMap<>();

    /** Neighbours that we detached from, and that would otherwise come straight back. */
    private final Set<UUID> detached = new HashSet<>();

    /** When this bubble first spoke to a neighbour. It is the time in every ATTACH, and so tells one run from the next. */
    private long epoch;

    private long strangerLogAt;

    public Links(
            Predicate<InetAddress> allowed,
            boolean trustLoopback,
            boolean certifiedOnly,
            Sessions sessions,
            PeerRegistry peers,
            PeerRouter router,
            BubbleClock clock,
            Counters counters,
            BiConsumer<Level, String> log) {
        this.allowed = allowed;
        this.trustLoopback = trustLoopback;
        this.certifiedOnly = certifiedOnly;
        this.sessions = sessions;
        this.peers = peers;
        this.router = router;
        this.clock = clock;
        this.counters = counters;
        this.log = log;
    }

    public CompletableFuture<BubbleInfo> attach(InetSocketAddress address, UUID targetId, Vec3 center) {
        Dial old = dials.get(address);
        if (old != null && old.center.equals(center) && old.targetId.equals(targetId)) {
            return old.attached;
        }
        Dial dial = new Dial(address, targetId, center);
        dials.put(address, dial);
        if (old != null) {
            cancel(old, null);
        }
        return dial.attached;
    }

    public boolean detach(UUID id) {
        Link link = peers.link(id);
        List<Dial> dropped = dialsOf(id);
        dials.values().removeAll(dropped);
        dropped.forEach(dial -> cancel(dial, link));
        if (link != null) {
            link.send(new Mxp.DetachRequest(), Session.GENERAL_LANE);
            link.session().closeWhenDelivered();
        }
        boolean known = link != null || !dropped.isEmpty();
        if (known) {
            detached.add(id);
        }
        return known;
    }

    private List<Dial> dialsOf(UUID neighbourId) {
        return dials.values().stream()
                .filter(dial -> dial.neighbourId().equals(neighbourId))
                .toList();
    }

    /** Ends a dial's session, unless that is the one of a link which will take its leave. */
    private static void cancel(Dial dial, @Nullable Link spared) {
        dial.attached.cancel(false);
        if (dial.session != null && (spared == null || !spared.session().equals(dial.session))) {
            dial.session.close();
        }
    }

    @Override
    public boolean isBusy() {
        return !dials.isEmpty() && dials.values().stream().anyMatch(dial -> isDown(dial) || dial.silence != null);
    }

    private boolean isDown(Dial dial) {
        return dial.session == null && (dial.reached == null || peers.link(dial.reached.id()) == null);
    }

    @Override
    public void run() {
        for (Dial dial : dials.values()) {
            if (dial.silenceAt <= clock.now()) {
                reportSilence(dial);
            }
            if (isDown(dial) && dial.retryAt <= clock.now()) {
                dial(dial);
            }
        }
    }

    private void dial(Dial dial) {
        Session session = sessions.open(dial.address);
        dial.session = session;
        session.listen(new Opening(
                true,
                counters,
                (first, id, takeOver) -> answered(dial, session, (Mxp.AttachResponse) first, takeOver),
                end -> {
                    if (end != Session.End.CLOSED) {
                        report(dial, "gets no answer, and is tried until it does");
                    }
                    down(dial);
                }));
        sendFirst(
                session,
                new Mxp.AttachRequest(
                        dial.ours ? Ids.NIL : dial.targetId,
                        describe(peers.self().id(), dial.center),
                        Program.CURRENT));
    }

    private void report(Dial dial, String trouble) {
        if (!trouble.equals(dial.trouble)) {
            log.accept(Level.WARNING, "the link to " + dial.address + " " + trouble);
        }
        dial.trouble = trouble;
    }

    private void reportSilence(Dial dial) {
        if (dial.silence != null) {
            log.accept(Level.WARNING, dial.silence);
            dial.silence = null;
        }
    }

    /** Notes who is there now, which tells a restart from a break in the path. */
    private void reached(Dial dial, BubbleInfo neighbour, Program program) {
        if (dial.reached != null && isAnotherRun(dial.reached, neighbour, program)) {
            log.accept(Level.INFO, dial.reached.name() + " at " + dial.address + " has restarted");
            dial.silence = null;
        }
        reportSilence(dial);
        dial.reached = neighbour;
    }

    private void down(Dial dial) {
        dial.session = null;
        dial.retryAt = clock.now() + REDIAL_NANOS;
    }

    private void answered(Dial dial, Session session, Mxp.AttachResponse response, Consumer<SessionListener> takeOver) {
        BubbleInfo neighbour = response.bubble().withCenter(dial.center);
        int code = response.failureCode() != Failure.NONE ? response.failureCode() : verdict(neighbour, true);
        reached(dial, neighbour, response.program());
        if (code == Failure.NONE) {
            detached.remove(neighbour.id());
            dial.ours = response.program().extended();
            dial.trouble = "";
            takeOver.accept(establish(new Link(
                    session, neighbour, response.program(), true, peers.self().id(), peers)));
        } else {
            if (code != Failure.RESERVED_ID) {
                report(dial, "was refused: " + Failure.describe(code));
            }
            session.close();
        }
        Link link = peers.link(neighbour.id());
        if (link != null) {
            dial.attached.complete(link.info());
        }
    }

    /** Answers a neighbour that asks for a link, and returns whether it got one. */
    boolean accept(Session session, Mxp.AttachRequest request, int requestId) {
        BubbleInfo neighbour = request.bubble();
        int code = !mayAttach(session.peer()) || detached.contains(neighbour.id())
                ? Failure.UNAUTHORIZED
                : peers.isSelf(request.targetBubbleId()) ? Failure.NONE : Failure.UNKNOWN_ID;
        if (code == Failure.NONE) {
            endLastRun(session.peer(), request);
            dialsOf(neighbour.id()).forEach(dial -> reached(dial, neighbour, request.program()));
            code = verdict(neighbour, false);
        }
        // The reference takes an answer under any other id than the one it asked for as another bubble's.
        boolean swapped = !request.program().extended()
                && Ids.swapOrder(request.targetBubbleId()).equals(peers.self().id());
        UUID ourId = swapped ? request.targetBubbleId() : peers.self().id();
        Vec3 center = code == Failure.NONE ? neighbour.center() : Vec3.ZERO;
        sendFirst(session, new Mxp.AttachResponse(requestId, code, describe(ourId, center), Program.CURRENT));
        if (code == Failure.NONE) {
            establish(new Link(session, neighbour, request.program(), false, ourId, peers));
        } else {
            counters.add(Counter.REFUSED_LINKS);
            reportStranger(session.peer());
            session.closeWhenDelivered();
        }
        return code == Failure.NONE;
    }

    /** The neighbour learns only that it is unauthorized, and it asks again twice a second. */
    private void reportStranger(InetSocketAddress from) {
        if (!mayAttach(from) && clock.now() >= strangerLogAt) {
            strangerLogAt = clock.now() + STRANGER_LOG_GAP_NANOS;
            log.accept(
                    Level.WARNING,
                    "refused a link from " + from.getAddress().getHostAddress() + ": "
                            + (certifiedOnly
                                    ? "it must come by mxps, and show a certificate that is trusted for links"
                                    : "that address may not attach"));
        }
    }

    /** Behind a local proxy everybody is on loopback. Where that is not trusted, neither is the rest of a dialled host. */
    private boolean mayAttach(InetSocketAddress from) {
        if (certifiedOnly) {
            return from instanceof SecureAddress secure && secure.isCertified();
        }
        InetAddress host = from.getAddress();
        return allowed.test(host)
                || (host.isLoopbackAddress()
                        ? trustLoopback || dials.containsKey(from)
                        : dials.keySet().stream()
                                .anyMatch(dialled -> dialled.getAddress().equals(host)));
    }

    /** Ends the link to a neighbour that has restarted, which would otherwise linger until it timed out. */
    private void endLastRun(InetSocketAddress from, Mxp.AttachRequest request) {
        for (Link link : List.copyOf(peers.links())) {
            // The reference hosts several bubbles on one port, so there only the id tells.
            boolean same = link.info().id().equals(request.bubble().id())
                    || (link.dialect().isExtended() && isAt(link, from, request.bubble()));
            if (same && isAnotherRun(link.info(), request.bubble(), request.program())) {
                link.close("ended, because it has restarted");
                dialsOf(link.info().id()).forEach(dial -> dial.reached = request.bubble());
            }
        }
    }

    /** A bubble dials mxps from a new port in each run, so there its own port and its place tell who it is. */
    private static boolean isAt(Link link, InetSocketAddress from, BubbleInfo caller) {
        InetSocketAddress known = link.session().peer();
        return (link.isSecure() && from instanceof SecureAddress)
                ? known.getAddress().equals(from.getAddress())
                        && link.info().port() == caller.port()
                        && link.info().center().equals(caller.center())
                : known.equals(from);
    }

    private static boolean isAnotherRun(BubbleInfo before, BubbleInfo now, Program program) {
        return program.extended() && (!before.id().equals(now.id()) || before.time() != now.time());
    }

    /** Where two bubbles dial each other, the link that the lower id dialled is the one that stays. */
    private int verdict(BubbleInfo neighbour, boolean dialled) {
        Link existing = peers.link(neighbour.id());
        boolean wePrevail = peers.self().id().compareTo(neighbour.id()) < 0;
        if (neighbour.id().equals(peers.self().id())
                || (existing != null && existing.isDialled() != dialled && wePrevail != dialled)) {
            return Failure.RESERVED_ID;
        }
        if (existing == null && peers.isFull()) {
            counters.add(Counter.LIMIT_CONNECTIONS);
            return Failure.UNSUPPORTED;
        }
        boolean finite =
                neighbour.center().isFinite() && Float.isFinite(neighbour.range() + neighbour.perceptionRange());
        return finite ? Failure.NONE : Failure.UNSUPPORTED;
    }

    private SessionListener establish(Link link) {
        Link replaced = peers.link(link.info().id());
        if (replaced != null) {
            replaced.close("was replaced by a new one");
        }
        log.accept(
                Level.INFO,
                "linked to " + link.info().name() + " (" + link.info().id() + ")");
        return router.connect(link, how -> ended(link, how));
    }

    private void ended(Link link, String how) {
        String subject = "the link to " + link.info().name() + " ";
        String line = subject + how;
        for (Dial dial : dials.values()) {
            if (link.session().equals(dial.session)) {
                down(dial);
                if (dial.ours && how.equals(link.describe(Session.End.SILENCE))) {
                    dial.silence = line;
                    dial.silenceAt = clock.now() + RESTART_NANOS;
                    line = subject + "is down, and is tried again";
                }
            }
        }
        log.accept(Level.WARNING, line);
    }

    private static void sendFirst(Session session, Message message) {
        session.send(Encoded.of(message), Session.GENERAL_LANE, Order.FIRST, null);
    }

    /** This bubble as a neighbour at {@code center} sees it. */
    private BubbleInfo describe(UUID id, Vec3 center) {
        epoch = epoch == 0 ? Packets.time(clock.now()) : epoch;
        BubbleInfo self = peers.self();
        return new BubbleInfo(
                id,
                self.name(),
                self.assetUrl(),
                self.ownerId(),
                self.address(),
                self.port(),
                Vec3.ZERO.minus(center),
                self.range(),
                self.perceptionRange(),
                epoch);
    }
}
