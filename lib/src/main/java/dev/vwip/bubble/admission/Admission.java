package dev.vwip.bubble.admission;

import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.Mxp;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides which sessions may open, and ends those that are not let in soon, whatever else they send. */
public final class Admission implements Sessions.Acceptor, Chore {
    /** As long as an opener waits for its answer. */
    static final long DEADLINE_NANOS = 15_000_000_000L;

    private final HostAccounts hosts;
    private final Joins joins;
    private final Links links;
    private final Sessions sessions;
    private final PeerRegistry peers;
    private final BubbleClock clock;
    private final Counters counters;

    /** Sessions that are not let in yet, each with its deadline, oldest first. */
    private final Map<Session, Long> opening = new LinkedHashMap<>();

    public Admission(
            Joins joins,
            Links links,
            Sessions sessions,
            PeerRegistry peers,
            BubbleClock clock,
            Counters counters,
            HostAccounts hosts) {
        this.hosts = hosts;
        this.joins = joins;
        this.links = links;
        this.sessions = sessions;
        this.peers = peers;
        this.clock = clock;
        this.counters = counters;
    }

    @Override
    public @Nullable SessionListener accept(Session session) {
        // A peer past the limit is told so, which takes a session for a moment; that room has a limit too.
        if (peers.isClosing()
                || sessions.rememberedCount() >= 2L * peers.capacity() + 1024
                || !hosts.mayOpen(session)) {
            counters.add(Counter.LIMIT_CONNECTIONS);
            return null;
        }
        opening.put(session, clock.now() + DEADLINE_NANOS);
        Runnable settled = () -> opening.remove(session);
        return new Opening(
                false,
                counters,
                (first, id, takeOver) -> {
                    if (first instanceof Mxp.JoinRequest join) {
                        joins.consider(session, join, id, takeOver.andThen(listener -> settled.run()));
                    } else if (first instanceof Mxp.AttachRequest attach && links.accept(session, attach, id)) {
                        settled.run();
                    }
                },
                end -> settled.run());
    }

    @Override
    public boolean isBusy() {
        return !opening.isEmpty();
    }

    @Override
    public void run() {
        List<Session> late = opening.entrySet().stream()
                .takeWhile(entry -> entry.getValue() <= clock.now())
                .map(Map.Entry::getKey)
                .toList();
        counters.add(Counter.TIMEOUTS, late.size());
        late.forEach(Session::close);
    }
}
