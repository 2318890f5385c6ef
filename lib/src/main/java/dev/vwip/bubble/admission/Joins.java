package dev.vwip.bubble.admission;

import dev.vwip.bubble.Authenticator;
import dev.vwip.bubble.Authenticator.Access;
import dev.vwip.bubble.authority.MessageAuthority;
import dev.vwip.bubble.federation.Arrivals;
import dev.vwip.bubble.moderation.Bans;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.bubble.requests.PeerRouter;
import dev.vwip.io.BadInputException;
import dev.vwip.rules.Requester;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.users.Role;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Program;
import dev.vwip.wire.codec.Packets;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** Answers JOIN: checks the password, gives the participant its id, and lets it in. */
public final class Joins {
    /** Passwords that may wait to be checked. Each costs real work, and anyone can ask. */
    private static final int MAX_PENDING_CHECKS = 256;

    /** No object has this lane, so nothing holds a probe up. */
    private static final long PROBE_LANE = -1;

    private record Attempt(Session session, Mxp.JoinRequest join, int requestId, Consumer<SessionListener> admitted) {}

    private final Bans bans;
    private final HostAccounts hosts;
    private final Authenticator authenticator;
    private final RandomGenerator random;
    private final PeerRegistry peers;
    private final PeerRouter router;
    private final MessageAuthority authority;
    private final Arrivals arrivals;
    private final BubbleClock clock;
    private final Counters counters;
    private final BiConsumer<Level, String> log;

    /** What to do when a participant's session ends while another asks for its id. */
    private final Map<Member, Runnable> successors = new HashMap<>();

    private int pendingChecks;

    /** Throws {@link BadInputException} if the bubble's name or address is too long for MXP. */
    public Joins(
            Authenticator authenticator,
            RandomGenerator random,
            PeerRegistry peers,
            PeerRouter router,
            MessageAuthority authority,
            Arrivals arrivals,
            BubbleClock clock,
            Counters counters,
            BiConsumer<Level, String> log,
            HostAccounts hosts,
            Bans bans) {
        this.bans = bans;
        this.hosts = hosts;
        this.authenticator = authenticator;
        this.random = random;
        this.peers = peers;
        this.router = router;
        this.authority = authority;
        this.arrivals = arrivals;
        this.clock = clock;
        this.counters = counters;
        this.log = log;
        var unused = response(0, Failure.NONE, Ids.NIL, Ids.NIL).encode();
    }

    void consider(Session session, Mxp.JoinRequest join, int requestId, Consumer<SessionListener> admitted) {
        Attempt attempt = new Attempt(session, join, requestId, admitted);
        boolean named = join.bubbleName().isEmpty()
                || join.bubbleName().equals(peers.self().name());
        if (join.bubbleId().equals(Ids.NIL) ? !named : !peers.isSelf(join.bubbleId())) {
            refuse(attempt, Failure.UNKNOWN_ID);
        } else if (pendingChecks >= MAX_PENDING_CHECKS) {
            counters.add(Counter.LIMIT_PENDING_REQUESTS);
            refuse(attempt, Failure.UNSUPPORTED);
        } else {
            authenticate(attempt);
        }
    }

    private void authenticate(Attempt attempt) {
        CompletableFuture<Access> access = authenticator
                .check(attempt.join().identifier(), attempt.join().secret())
                .toCompletableFuture()
                .exceptionally(failure -> Access.DENIED);
        if (access.isDone()) {
            admit(attempt, access.join());
        } else {
            pendingChecks++;
            var unused = access.thenAccept(granted -> clock.later(() -> {
                pendingChecks--;
                admit(attempt, granted);
            }));
        }
    }

    private void admit(Attempt attempt, Access access) {
        if (!attempt.session().isOpen() || peers.isClosing()) {
            return;
        }
        Mxp.JoinRequest join = attempt.join();
        UUID avatarId = join.avatarId().equals(Ids.NIL) ? Ids.random(random) : join.avatarId();
        UUID id = arrivals.expected(join.identifier(), avatarId, authenticator.equals(Authenticator.OPEN))
                .orElseGet(() -> Ids.ofParticipant(join.identifier(), avatarId));
        Member holder = peers.member(id);
        if (access == Access.DENIED) {
            log.accept(
                    Level.WARNING,
                    join.identifier() + " at " + attempt.session().peer() + " was refused");
            refuse(attempt, Failure.UNAUTHORIZED);
        } else if (holder != null) {
            contest(holder, attempt, access);
        } else if (peers.isFull()) {
            counters.add(Counter.LIMIT_CONNECTIONS);
            refuse(attempt, Failure.UNSUPPORTED);
        } else {
            welcome(
                    attempt,
                    new Requester(
                            id, join.identifier(), avatarId, access == Access.DAEMON ? Role.DAEMON : Role.PARTICIPANT));
        }
    }

    private void welcome(Attempt attempt, Requester who) {
        MessageAuthority.Allowed<Role> allowed;
        try {
            bans.check(who.name());
            allowed = authority.join(who);
        } catch (Refused refused) {
            counters.add(refused.counter());
            log.accept(
                    Level.WARNING,
                    who.name() + " at " + attempt.session().peer() + " was refused: " + refused.getMessage());
            if (attempt.join().program().extended()) {
                attempt.session()
                        .send(
                                Encoded.of(new Extension.Refusal(
                                        attempt.requestId(), String.valueOf(refused.getMessage()))),
                                Session.GENERAL_LANE,
                                Order.FIRST,
                                null);
            }
            refuse(attempt, Failure.UNAUTHORIZED);
            return;
        }
        respond(attempt, Failure.NONE, who.id(), who.avatarId());
        Member member = new Member(
                attempt.session(), attempt.join(), who.id(), who.avatarId(), allowed.value() == Role.DAEMON, peers);
        hosts.joined(member);
        SessionListener listener = router.connect(member, how -> left(member, how));
        log.accept(Level.INFO, member.identifier() + " joined");
        allowed.commit().run();
        attempt.admitted().accept(listener);
    }

    /**
     * A join names an id that is taken. Mostly that is a participant trying again, whose last session is dead. A
     * session that never got its answer gives way at once; any other keeps the id if it still answers.
     */
    private void contest(Member holder, Attempt attempt, Access access) {
        Runnable successor = () -> admit(attempt, access);
        successors.put(holder, successor);
        if (!holder.session().isValidated()) {
            holder.session().close();
        } else {
            holder.send(Encoded.of(new Mxp.Keepalive()), PROBE_LANE, Order.LANE, () -> {
                successors.remove(holder, successor);
                refuse(attempt, Failure.RESERVED_ID);
            });
        }
    }

    private void left(Member member, String how) {
        hosts.left(member);
        Runnable successor = successors.remove(member);
        log.accept(
                Level.INFO,
                member.identifier() + " "
                        + (successor == null ? how : "is joining again, and its last session has ended"));
        if (successor != null) {
            clock.later(successor);
        }
    }

    private void refuse(Attempt attempt, int code) {
        counters.add(Counter.REFUSED_JOINS);
        respond(attempt, code, Ids.NIL, Ids.NIL);
        attempt.session().closeWhenDelivered();
    }

    private void respond(Attempt attempt, int code, UUID participantId, UUID avatarId) {
        attempt.session()
                .send(
                        Encoded.of(response(attempt.requestId(), code, participantId, avatarId)),
                        Session.GENERAL_LANE,
                        Order.FIRST,
                        null);
    }

    private Mxp.JoinResponse response(int requestId, int code, UUID participantId, UUID avatarId) {
        BubbleInfo self = peers.self();
        return new Mxp.JoinResponse(
                requestId,
                code,
                self.id(),
                participantId,
                avatarId,
                self.name(),
                self.assetUrl(),
                self.range(),
                self.perceptionRange(),
                Packets.time(clock.now()),
                Program.CURRENT);
    }
}
