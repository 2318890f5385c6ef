package dev.vwip.transport.session;

import java.net.Inet4Address;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Finds a session by its peer's address and session id. The sessions are the table's own entries, so that a lookup among
 * thousands waits for memory once.
 */
final class SessionIndex {
    /** Secret, so that peers cannot choose ids that collide. */
    private final long multiplier;

    private @Nullable Session[] buckets = new Session[2];
    private int size;

    SessionIndex(long secret) {
        multiplier = secret | 1;
    }

    /** Never 0. With the host's hash code, which is the whole of an IPv4 address, it tells sessions apart. */
    static long pairing(InetSocketAddress peer, int sessionId) {
        long family = peer.getAddress() instanceof Inet4Address ? 1 : 2;
        return (family << 48) | ((long) peer.getPort() << 32) | Integer.toUnsignedLong(sessionId);
    }

    @Nullable
    Session find(InetSocketAddress peer, int sessionId) {
        Session session =
                buckets[bucket(pairing(peer, sessionId), peer.getAddress().hashCode())];
        while (session != null && !session.isPairedWith(peer, sessionId)) {
            session = session.nextPaired;
        }
        return session;
    }

    void add(Session session, InetSocketAddress source, int peerSessionId) {
        session.source = source;
        session.pairing = pairing(source, peerSessionId);
        session.host = source.getAddress().hashCode();
        if (2 * ++size > buckets.length) {
            grow();
        }
        link(session);
    }

    /** Does nothing for a session that is not here. */
    void remove(Session session) {
        int bucket = bucket(session.pairing, session.host);
        Session before = null;
        for (Session each = buckets[bucket]; each != null; before = each, each = each.nextPaired) {
            if (each.equals(session)) {
                if (before == null) {
                    buckets[bucket] = session.nextPaired;
                } else {
                    before.nextPaired = session.nextPaired;
                }
                session.nextPaired = null;
                size--;
                return;
            }
        }
    }

    private void grow() {
        @Nullable Session[] old = buckets;
        buckets = new Session[2 * old.length];
        for (Session session : old) {
            while (session != null) {
                Session next = session.nextPaired;
                link(session);
                session = next;
            }
        }
    }

    private void link(Session session) {
        int bucket = bucket(session.pairing, session.host);
        session.nextPaired = buckets[bucket];
        buckets[bucket] = session;
    }

    private int bucket(long pairing, int host) {
        long mixed = (pairing + host * multiplier) * multiplier;
        return (int) (mixed >>> (64 - Integer.numberOfTrailingZeros(buckets.length)));
    }
}
