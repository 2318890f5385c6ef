package dev.vwip.transport.session;

import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.PacketReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The receiving half of a session: drops repeats, acknowledges, and hands each datagram on once, when its turn comes. */
final class Receiver {
    private static final int REMEMBERED_UNGUARANTEED = 256;
    private static final int[] NONE = {};

    /** A paused peer still has one datagram handled this often, since 0.5's senders give up on one that is not. */
    private static final long TRICKLE_NANOS = 500_000_000;

    final FrameHandler frames;
    private final Session session;
    private final Sessions node;
    private final SeenIds guaranteed = new SeenIds(2 * Flights.MAX_SPAN);
    private final SeenIds unguaranteed = new SeenIds(REMEMBERED_UNGUARANTEED);
    private @Nullable HeldDatagrams held;
    private long pausedUntil;
    private long handledAt;
    private int countedBytes;

    Receiver(Session session, Sessions node) {
        this.session = session;
        this.node = node;
        this.frames = new FrameHandler(session, node);
    }

    boolean isRepeat(PacketReader packet) {
        return guaranteed.check(packet.packet()) == SeenIds.Verdict.REPEATED;
    }

    void pauseUntil(long time) {
        pausedUntil = time;
    }

    /** The bytes of unfinished messages and of datagrams that wait. */
    int bytes() {
        return countedBytes;
    }

    void receive(PacketReader packet, long now) {
        int id = packet.packet();
        if (session.isOpen() && !packet.guaranteed() && unguaranteed.addIfNext(id)) {
            frames.handleAll(packet, now);
            return;
        }
        SeenIds.Verdict verdict = (packet.guaranteed() ? guaranteed : unguaranteed).check(id);
        if (verdict != SeenIds.Verdict.FRESH) {
            node.counters.add(Counter.DUPLICATES);
            // A packet that may not have been handled is never acknowledged: its sender must find out.
            HeldDatagrams.Held waiting = held == null ? null : held.find(id);
            if (packet.guaranteed()
                    && verdict == SeenIds.Verdict.REPEATED
                    && (waiting == null || waiting.acknowledged)) {
                acknowledge(id);
            }
        } else if (session.isOpen() && packet.guaranteed()) {
            receiveGuaranteed(packet, now);
        } else if (session.isOpen()) {
            unguaranteed.add(id);
            frames.handleAll(packet, now);
        }
    }

    private void receiveGuaranteed(PacketReader packet, long now) {
        int id = packet.packet();
        int[] after = NONE;
        boolean messages = false;
        while (packet.nextFrame()) {
            MessageType type = packet.type();
            after = type == MessageType.AFTER ? packetIds(packet) : after;
            messages |= type != null && type.guaranteed() && type != MessageType.KEEPALIVE;
        }
        packet.rewind();
        boolean early = false;
        for (int earlier : after) {
            early |= !hasArrived(earlier) || (held != null && held.find(earlier) != null);
        }
        boolean paused = messages && (now < resumeAt() || (held != null && held.hasReady()));
        if (early || paused) {
            hold(packet, after, early, paused, now);
            return;
        }
        guaranteed.add(id);
        acknowledge(id);
        handledAt = messages ? now : handledAt;
        frames.handleAll(packet, now);
        if (held != null) {
            held.handled(id);
            release(now);
        }
    }

    /** One that is only early is acknowledged now, so that its sender resends no more than what was lost. */
    private void hold(PacketReader packet, int[] after, boolean early, boolean paused, long now) {
        HeldDatagrams waiting = held == null ? new HeldDatagrams(this::hasArrived) : held;
        held = waiting;
        boolean room = waiting.count() < HeldDatagrams.MOST
                && waiting.bytes() + packet.length() <= session.limits.partialBytes();
        if (room || (!early && !waiting.hasReady())) {
            guaranteed.add(packet.packet());
            waiting.add(new HeldDatagrams.Held(
                    packet.packet(), Arrays.copyOf(packet.bytes(), packet.length()), after, !paused));
            if (!paused) {
                acknowledge(packet.packet());
            }
        } else {
            node.counters.add(Counter.LIMIT_HELD_DATAGRAMS);
        }
        node.flushSoon(session);
        frames.handleAcknowledgements(packet, now);
        count();
    }

    /** Handles the datagrams whose turn has come. */
    void release(long now) {
        HeldDatagrams waiting = held;
        if (waiting == null) {
            return;
        }
        while (session.isOpen() && waiting.hasReady() && now >= resumeAt()) {
            HeldDatagrams.Held next = waiting.take();
            handledAt = now;
            if (next.acknowledged) {
                // Its sender may have left in the belief that it was handled.
                session.heard(now);
            } else {
                acknowledge(next.packet);
            }
            frames.handleAll(node.workspace.reader.wrap(next.bytes, 0, next.bytes.length), now);
            waiting.handled(next.packet);
        }
        held = waiting.count() == 0 ? null : waiting;
        count();
    }

    long deadline() {
        return held != null && held.hasReady() ? resumeAt() : Node.NEVER;
    }

    /** Tells the node of a change in the memory that is held here. */
    void count() {
        int bytes = session.isOpen() ? frames.partialBytes() + (held == null ? 0 : held.bytes()) : 0;
        int growth = bytes - countedBytes;
        countedBytes = bytes;
        node.countIncoming(growth);
    }

    /** Lets go of the messages that will not be handled. A datagram that was not acknowledged stays so. */
    void clear() {
        frames.clear();
        if (held != null) {
            held.dropBytes();
        }
        count();
    }

    private long resumeAt() {
        return Math.min(pausedUntil, handledAt + TRICKLE_NANOS);
    }

    private boolean hasArrived(int packet) {
        return guaranteed.check(packet) != SeenIds.Verdict.FRESH;
    }

    private void acknowledge(int packet) {
        session.sender.acks.add(packet);
        node.flushSoon(session);
    }

    private static int[] packetIds(PacketReader frame) {
        int[] ids = new int[frame.size() / 4];
        Arrays.setAll(ids, i -> Bytes.i32(frame.bytes(), frame.dataOffset() + 4 * i));
        return ids;
    }
}
