package dev.vwip.transport.session;

import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.WireException;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.LongConsumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * All the sessions behind one socket: it pairs and routes datagrams, and flushes each session when it is due.
 *
 * <p>One thread drives it. While that does nothing else, several may send movements with a {@link Burst} each, to different
 * sessions. The few steps of that which change what sessions share hold this object's lock.
 */
public final class Sessions {
    /** Timers are looked at no more often than this, for each thousand sessions. */
    private static final long SCAN_GAP_NANOS = 10_000_000;

    /** A stream of movements is sampled this often, for each hundred sessions, and at least at every keepalive. */
    private static final long SAMPLE_GAP_NANOS = 250_000_000;

    private static final long MAX_SAMPLE_GAP_NANOS = 2_700_000_000L;

    private static final AtomicIntegerFieldUpdater<Sessions> MESSAGE_IDS =
            AtomicIntegerFieldUpdater.newUpdater(Sessions.class, "nextMessageId");

    /** Decides what becomes of a datagram that asks for a new session. */
    @FunctionalInterface
    public interface Acceptor {
        /** Returns the listener that will get its JOIN_REQUEST or ATTACH_REQUEST, or null to ignore it. */
        @Nullable
        SessionListener accept(Session session);
    }

    final Counters counters;
    final SessionLimits limits;
    final Workspace workspace;
    final RandomGenerator random;
    long patienceNanos;

    /** For how long the node has stalled, in all. */
    long stalledNanos;

    int datagramBytes = Packets.MAX_SENT_BYTES;

    /** What all sessions hold to send. A message that several of them hold counts once. */
    long queuedBytes;

    private long incomingBytes;
    private long incomingLimit = Long.MAX_VALUE;
    LongConsumer roundTrips = nanos -> {};
    private final Acceptor acceptor;
    private final SessionIndex paired;

    /** The sessions that may move, by their peers' session ids. */
    private final Map<Integer, Session> roaming = new HashMap<>(0);

    private final List<Session> unpaired = new ArrayList<>();
    private final List<Session> all = new ArrayList<>();
    private final ArrayDeque<Session> soon = new ArrayDeque<>(2);
    private final ArrayDeque<Session> later = new ArrayDeque<>(2);

    /** Whether either queue may hold a session. Most polls of most nodes need look no further. */
    private boolean due;

    /** The session that is tried before any lookup: most clients have no other. */
    private @Nullable Session first;

    private int open;

    @SuppressWarnings("unused") // MESSAGE_IDS reads it.
    private volatile int nextMessageId = 1;

    private long scanAt = Node.NEVER;
    private long scannedAt;

    /** The random source picks session and packet ids; outside tests it must be a secure one. */
    public Sessions(RandomGenerator random, Counters counters, SessionLimits limits, Acceptor acceptor) {
        this(random, counters, limits, acceptor, new Workspace());
    }

    /** For one of many nodes that a single thread drives. */
    public Sessions(
            RandomGenerator random, Counters counters, SessionLimits limits, Acceptor acceptor, Workspace workspace) {
        this.workspace = workspace;
        this.paired = new SessionIndex(random.nextLong());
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

    /** Adds to the first wait for each acknowledgement, for a node that is slow to read them. */
    public void setPatience(long nanos) {
        patienceNanos = nanos;
    }

    /** The node has read nothing for so long, which is therefore no sign of congestion on any path. */
    public void stalled(long nanos) {
        stalledNanos += nanos;
    }

    /** Sessions that start from now on send no datagram of more bytes. */
    public void limitDatagrams(int bytes) {
        datagramBytes = bytes;
    }

    /** Past this many bytes of unfinished messages and waiting datagrams in all, the session with the most is ended. */
    public void limitIncoming(long bytes) {
        incomingLimit = bytes;
    }

    /** Has each round trip that a session measures passed on, in nanoseconds. */
    public void reportRoundTrips(LongConsumer observer) {
        roundTrips = observer;
    }

    /** The memory that all sessions hold, for both directions. */
    public long heldBytes() {
        return queuedBytes + incomingBytes;
    }

    /** A message id that is unique among this node's sessions, for frames that are shared between them. Any thread may take one. */
    public int takeMessageId() {
        return MESSAGE_IDS.getAndIncrement(this);
    }

    public void receive(InetSocketAddress from, byte[] datagram, int length, long now) {
        counters.add(Counter.DATAGRAMS_RECEIVED);
        counters.add(Counter.BYTES_RECEIVED, length);
        PacketReader reader = workspace.reader;
        try {
            reader.wrap(datagram, 0, length);
        } catch (WireException e) {
            counters.add(Counter.MALFORMED);
            return;
        }
        Session session = first != null && first.isPairedWith(from, reader.session())
                ? first
                : paired.find(from, reader.session());
        if (session == null || !session.isOpen()) {
            session = pair(from, session, now);
        }
        if (first == null && session != null && session.isOpen()) {
            first = session;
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

    /** Whether the last {@link #poll} left anything to send, or something has come up since. */
    public boolean hasDue() {
        return due;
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
        due = hasQueued();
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
                paired.remove(session);
            }
        }
    }

    private void flush(Session session, long now, Outbox out) {
        session.flush(now, out);
        scanAt = Math.min(scanAt, session.deadline);
    }

    /** Finds the session for a datagram that belongs to no open one: one that we opened, a new one, one that has moved, or the ended one. */
    private @Nullable Session pair(InetSocketAddress from, @Nullable Session ended, long now) {
        PacketReader reader = workspace.reader;
        reader.nextFrame();
        MessageType type = reader.type();
        Session session = null;
        if (type == MessageType.ACKNOWLEDGE && reader.size() >= 4) {
            session = answered(from, Bytes.i32(reader.bytes(), reader.dataOffset()));
        } else if (type != null && type.opens() && (ended == null || !ended.receiver.isRepeat(reader))) {
            session = accept(from, reader.packet());
        }
        reader.rewind();
        if (session == null) {
            session = roaming.get(reader.session());
            if (session == null || !session.roamsTo(from, reader, now)) {
                return ended;
            }
            counters.add(Counter.ADDRESS_CHANGES);
            paired.remove(session);
        }
        if (ended != null) {
            paired.remove(ended);
        }
        paired.add(session, from, reader.session());
        return session;
    }

    /** A host with several addresses may answer from another one. The packet's id, which is secret, shows that it is ours. */
    private @Nullable Session answered(InetSocketAddress peer, int packet) {
        for (Session session : unpaired) {
            if (session.peer().getPort() == peer.getPort()
                    && session.sharesConnection(peer)
                    && session.sender.flights.contains(packet)) {
                unpaired.remove(session);
                return session;
            }
        }
        return null;
    }

    private @Nullable Session accept(InetSocketAddress peer, int openingPacket) {
        Session session = new Session(this, peer, false, openingPacket);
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
        first = session.equals(first) ? null : first;
        unpaired.remove(session);
        roaming.remove((int) session.pairing, session);
        flushSoon(session);
    }

    /** Returns false if another session's peer has chosen the same id, which then cannot be told apart. */
    boolean letRoam(Session session) {
        return session.isOpen() && roaming.putIfAbsent((int) session.pairing, session) == null;
    }

    void countIncoming(int growth) {
        incomingBytes += growth;
        if (growth > 0 && incomingBytes > incomingLimit) {
            counters.add(Counter.LIMIT_PARTIAL_MESSAGES);
            Collections.max(all, Comparator.comparingInt(session -> session.receiver.bytes()))
                    .end(Session.End.OVERFULL);
        }
    }

    long sampleGapNanos() {
        return Math.min(MAX_SAMPLE_GAP_NANOS, SAMPLE_GAP_NANOS * (1 + open / 100));
    }

    void flushSoon(Session session) {
        if (!session.flushSoon) {
            session.flushSoon = true;
            soon.add(session);
            due = true;
        }
    }

    void flushLater(Session session) {
        if (!session.flushLater) {
            session.flushLater = true;
            later.add(session);
            due = true;
        }
    }

    /** Positive, and far from wrapping, for peers that keep ids in a signed int. */
    int unguessable() {
        return 1 + (random.nextInt() >>> 2);
    }
}
