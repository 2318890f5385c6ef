package dev.vwip.transport;

import dev.vwip.wire.Bytes;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.PackedMovements;
import dev.vwip.wire.PacketReader;
import dev.vwip.wire.Packets;
import dev.vwip.wire.Pose;
import dev.vwip.wire.WireException;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** All the sessions behind one socket: it pairs and routes datagrams, and flushes each session when it is due. */
public final class Sessions {
    /** Timers are looked at no more often than this, for each thousand sessions. */
    private static final long SCAN_GAP_NANOS = 10_000_000;

    /** Decides what becomes of a datagram that asks for a new session. */
    @FunctionalInterface
    public interface Acceptor {
        /** Returns the listener that will get its JOIN_REQUEST or ATTACH_REQUEST, or null to ignore it. */
        @Nullable
        SessionListener accept(Session session);
    }

    private record Key(InetSocketAddress peer, int sessionId) {}

    final Counters counters;
    final SessionLimits limits;
    final Pose pose = new Pose();
    final PackedMovements batch = new PackedMovements();
    final byte[] scratch = new byte[Packets.MAX_SENT_BYTES];

    private final RandomGenerator random;
    private final Acceptor acceptor;
    private final PacketReader reader = new PacketReader();
    private final Map<Key, Session> paired = new HashMap<>();
    private final Map<Session, Key> keys = new HashMap<>(2);
    private final List<Session> unpaired = new ArrayList<>();
    private final List<Session> all = new ArrayList<>();
    private final ArrayDeque<Session> soon = new ArrayDeque<>(2);
    private final ArrayDeque<Session> later = new ArrayDeque<>(2);
    private int open;
    private int nextMessageId = 1;
    private long scanAt = Node.NEVER;
    private long scannedAt;

    /** The random source picks session and packet ids; outside tests it must be a secure one. */
    public Sessions(RandomGenerator random, Counters counters, SessionLimits limits, Acceptor acceptor) {
        this.random = random;
        this.counters = counters;
        this.limits = limits;
        this.acceptor = acceptor;
    }

    /** Starts a session whose first message, sent with {@link Order#FIRST}, must be JOIN_REQUEST or ATTACH_REQUEST. */
    public Session open(InetSocketAddress peer) {
        Session session = new Session(this, peer, true, 0);
        unpaired.add(session);
        admit(session);
        return session;
    }

    public int openCount() {
        return open;
    }

    /** The open sessions, and the ended ones that still linger. */
    public int rememberedCount() {
        return all.size();
    }

    /** A message id that is unique among this node's sessions, for frames that are shared between them. */
    public int takeMessageId() {
        return nextMessageId++;
    }

    public void receive(InetSocketAddress from, byte[] datagram, int length, long now) {
        counters.add(Counter.DATAGRAMS_RECEIVED);
        counters.add(Counter.BYTES_RECEIVED, length);
        try {
            reader.wrap(datagram, 0, length);
        } catch (WireException e) {
            counters.add(Counter.MALFORMED);
            return;
        }
        Key key = new Key(from, reader.session());
        Session session = paired.get(key);
        if (session == null || !session.isOpen()) {
            session = pair(key, session);
        }
        if (session == null) {
            counters.add(Counter.NO_SESSION);
        } else {
            session.receive(reader, now);
        }
    }

    /** Whether some session has messages that wait for {@link #flushQueued}. */
    public boolean hasQueued() {
        return !later.isEmpty();
    }

    /** Whether some session has anything to send, now or at the next tick. */
    public boolean hasDue() {
        return !soon.isEmpty() || hasQueued();
    }

    /** Flushes and counts the sessions that were given messages. A server does so once a tick, to fill datagrams. */
    public int flushQueued(long now, Outbox out) {
        int count = later.size();
        for (Session session = later.poll(); session != null; session = later.poll()) {
            session.flushLater = false;
            flush(session, now, out);
        }
        return count;
    }

    /** Flushes the sessions that owe an answer or whose timer has run out, and returns the next deadline. */
    public long poll(long now, Outbox out) {
        if (now >= nextScan()) {
            scan(now, out);
        }
        for (Session session = soon.poll(); session != null; session = soon.poll()) {
            session.flushSoon = false;
            flush(session, now, out);
        }
        return nextScan();
    }

    private long nextScan() {
        return Math.max(scanAt, scannedAt + SCAN_GAP_NANOS * (1 + all.size() / 1000));
    }

    private void scan(long now, Outbox out) {
        scannedAt = now;
        scanAt = Node.NEVER;
        for (int i = all.size() - 1; i >= 0; i--) {
            Session session = all.get(i);
            if (session.deadline > now || session.flush(now, out)) {
                scanAt = Math.min(scanAt, session.deadline);
            } else {
                all.set(i, all.get(all.size() - 1));
                all.remove(all.size() - 1);
                paired.remove(keys.remove(session), session);
            }
        }
    }

    private void flush(Session session, long now, Outbox out) {
        session.flush(now, out);
        scanAt = Math.min(scanAt, session.deadline);
    }

    /** Finds the session for a datagram that belongs to no open one: one that we opened, a new one, or the ended one. */
    private @Nullable Session pair(Key key, @Nullable Session ended) {
        reader.nextFrame();
        MessageType first = reader.type();
        Session session = null;
        if (first == MessageType.ACKNOWLEDGE && reader.size() >= 4) {
            session = answered(key.peer(), Bytes.i32(reader.bytes(), reader.dataOffset()));
        } else if (first != null && first.opens() && (ended == null || !ended.receiver.isRepeat(reader))) {
            session = accept(key.peer());
        }
        reader.rewind();
        if (session == null) {
            return ended;
        }
        paired.put(key, session);
        keys.put(session, key);
        return session;
    }

    private @Nullable Session answered(InetSocketAddress peer, int packet) {
        for (Session session : unpaired) {
            if (session.peer().equals(peer) && session.sender.flights.contains(packet)) {
                unpaired.remove(session);
                return session;
            }
        }
        return null;
    }

    private @Nullable Session accept(InetSocketAddress peer) {
        Session session = new Session(this, peer, false, reader.packet());
        SessionListener listener = acceptor.accept(session);
        if (listener == null) {
            return null;
        }
        session.listen(listener);
        admit(session);
        return session;
    }

    private void admit(Session session) {
        open++;
        all.add(session);
        flushSoon(session);
    }

    void ended(Session session) {
        open--;
        unpaired.remove(session);
        flushSoon(session);
    }

    void flushSoon(Session session) {
        if (!session.flushSoon) {
            session.flushSoon = true;
            soon.add(session);
        }
    }

    void flushLater(Session session) {
        if (!session.flushLater) {
            session.flushLater = true;
            later.add(session);
        }
    }

    /** Positive, and far from wrapping, for peers that keep ids in a signed int. */
    int unguessable() {
        return 1 + (random.nextInt() >>> 2);
    }
}
