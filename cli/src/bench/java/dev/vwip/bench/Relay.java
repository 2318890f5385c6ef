package dev.vwip.bench;

import dev.vwip.net.Network;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Program;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.codec.BatchWriter;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.MovementPacker;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.UUID;

/**
 * The least that a server can do for walkers who are spread out, so that a generator on the same machine can be measured
 * and not its target. It serves one run on loopback with the extension, tells of those who come and go within 20 m,
 * and never resends. It sends to each peer once in a period, with every movement since, where a bubble sends the newest.
 *
 * <p>Argument: the period in milliseconds.
 */
public final class Relay implements Node {
    private static final int MAX_PEERS = 1 << 15;
    private static final int MAX_SEEN = 48;
    private static final float SIGHT_METRES = 20;
    private static final float LEAVE_METRES = 22;
    private static final int CELLS = 128;
    private static final int KEPT_MOVEMENTS = 16;

    private final long periodNanos;
    private final PacketReader reader = new PacketReader();
    private final Pose pose = new Pose();
    private final byte[] datagram = new byte[Packets.MAX_SENT_BYTES];

    // A peer's number is also its avatar's index, and starts at 1.
    private final char[] peerAtPort = new char[1 << 16];
    private final char[] ports = new char[MAX_PEERS];
    private final ObjectState[] avatars = new ObjectState[MAX_PEERS];
    private final int[] packets = new int[MAX_PEERS];
    private final float[] places = new float[2 * MAX_PEERS];
    private final int[] moves = new int[MAX_PEERS];

    /** The last movements, in rows that are used again in turn; and for each peer, which rows are its own. */
    private final MovementPacker packer = new MovementPacker();

    private final BatchWriter writer = packer.newWriter();

    private final int[] rows = new int[KEPT_MOVEMENTS * MAX_PEERS];
    private final int[] batch = new int[MAX_SEEN];

    /** For each peer, those that it sees, rising, each above the count of its movements that have been sent. */
    private final long[] seen = new long[MAX_SEEN * MAX_PEERS];

    private final int[] seenCounts = new int[MAX_PEERS];
    private final int[] seenBy = new int[MAX_PEERS];
    private final char[] cellHeads = new char[CELLS * CELLS];
    private final char[] cellNext = new char[MAX_PEERS];

    /** The peers of this round, cell by cell, so that those who see the same movements are served together. */
    private final char[] queue = new char[MAX_PEERS];

    private InetSocketAddress local;
    private Outbox out;
    private long now;
    private long roundAt;
    private int peers;
    private int served;
    private int messages;
    private int rowCount;
    private int turns;
    private int queued;
    private int to;
    private int length;
    private boolean guaranteed;

    private Relay(long periodNanos) {
        this.periodNanos = periodNanos;
    }

    public static void main(String[] args) throws Exception {
        try (Network network = Network.open()) {
            Relay relay = new Relay(Long.parseLong(args[0]) * 1_000_000);
            InetSocketAddress address = network.listen(
                            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), relay)
                    .address();
            System.out.println("listening " + MxpUrl.of(address, Ids.NIL));
            Thread.currentThread().join();
        }
    }

    @Override
    public void start(InetSocketAddress address, Runnable wake) {
        local = address;
    }

    @Override
    public void receive(InetSocketAddress from, byte[] bytes, int size, long nowNanos) {
        now = nowNanos;
        if (peerAtPort[from.getPort()] == 0) {
            peerAtPort[from.getPort()] = (char) ++peers;
            ports[peers] = (char) from.getPort();
        }
        begin(peerAtPort[from.getPort()]);
        if (reader.wrap(bytes, 0, size).guaranteed()) {
            int at = Packets.putFrameHeader(datagram, length, MessageType.ACKNOWLEDGE.code(), ++messages, 1, 0, 4);
            Bytes.putI32(datagram, at, reader.packet());
            length = at + 4;
        }
        while (reader.nextFrame()) {
            take(to, bytes, reader.dataOffset());
        }
        flush();
    }

    private void take(int peer, byte[] bytes, int at) {
        MessageType type = reader.type();
        if (type == MessageType.MOVEMENT_EVENT && !reader.guaranteed()) {
            pose.readMovement(bytes, at);
            moved(peer);
        } else if (type == MessageType.JOIN_REQUEST) {
            UUID avatar = ((Mxp.JoinRequest) type.decode(bytes, at, reader.size())).avatarId();
            add(new Mxp.JoinResponse(
                    reader.messageId(),
                    Failure.NONE,
                    Ids.NIL,
                    avatar,
                    avatar,
                    "",
                    "",
                    1e5f,
                    1e5f + SIGHT_METRES,
                    0,
                    Program.EXTENDED));
        } else if (type == MessageType.INJECT_REQUEST && avatars[peer] == null) {
            ObjectState avatar = ((Mxp.InjectRequest) type.decode(bytes, at, reader.size())).object();
            avatars[peer] = avatar.withIdentity(avatar.id(), peer, avatar.id());
            pose.set(avatar.location(), avatar.orientation());
            moved(peer);
            add(new Mxp.InjectResponse(reader.messageId(), Failure.NONE));
            add(new Mxp.PerceptionEvent(avatars[peer]));
            add(new Mxp.SynchronizationEndEvent());
        } else if (type == MessageType.LEAVE_REQUEST) {
            avatars[peer] = null;
        }
    }

    private void moved(int peer) {
        if (rowCount == KEPT_MOVEMENTS * peers) {
            packer.clear();
            rowCount = 0;
        }
        var unused = packer.add(peer, pose);
        rows[peer * KEPT_MOVEMENTS + ++moves[peer] % KEPT_MOVEMENTS] = rowCount++;
        places[2 * peer] = pose.x;
        places[2 * peer + 1] = pose.z;
    }

    @Override
    public long poll(long nowNanos, Outbox outbox) {
        now = nowNanos;
        out = outbox;
        if (served == queued && now >= roundAt + periodNanos) {
            roundAt = now;
            served = 0;
            fillCells();
        }
        for (long due = Math.min(queued, queued * (now - roundAt) / periodNanos + 1); served < due; served++) {
            if (avatars[queue[served]] != null) {
                serve(queue[served]);
            }
        }
        return now + 1_000_000;
    }

    private void fillCells() {
        Arrays.fill(cellHeads, (char) 0);
        for (int peer = 1; peer <= peers; peer++) {
            int cell = cellOf(peer, 0, 0);
            cellNext[peer] = cellHeads[cell];
            cellHeads[cell] = avatars[peer] == null ? cellHeads[cell] : (char) peer;
        }
        queued = 0;
        for (char head : cellHeads) {
            for (char peer = head; peer != 0; peer = cellNext[peer]) {
                queue[queued++] = peer;
            }
        }
    }

    private int cellOf(int peer, int alongX, int alongZ) {
        int x = (int) Math.floor(places[2 * peer] / SIGHT_METRES) + alongX;
        int z = (int) Math.floor(places[2 * peer + 1] / SIGHT_METRES) + alongZ;
        return (x & (CELLS - 1)) * CELLS + (z & (CELLS - 1));
    }

    private void serve(int peer) {
        begin(peer);
        seenBy[peer] = ++turns;
        int first = MAX_SEEN * peer;
        int end = addDepartures(peer, first);
        boolean more = true;
        while (more) {
            more = addNextMovements(first, end);
        }
        end = addArrivals(peer, first, end);
        Arrays.sort(seen, first, end);
        seenCounts[peer] = end - first;
        flush();
    }

    private int addDepartures(int peer, int first) {
        int end = first;
        for (int at = first; at < first + seenCounts[peer]; at++) {
            int other = (int) (seen[at] >> 32);
            if (avatars[other] != null && isWithin(peer, other, LEAVE_METRES)) {
                seenBy[other] = turns;
                seen[end++] = seen[at];
            } else {
                add(new Mxp.DisappearanceEvent(other));
            }
        }
        return end;
    }

    private int addArrivals(int peer, int first, int end) {
        for (int cell = 0; cell < 9; cell++) {
            for (int other = cellHeads[cellOf(peer, cell % 3 - 1, cell / 3 - 1)]; other != 0; other = cellNext[other]) {
                if (isWithin(peer, other, SIGHT_METRES)
                        && seenBy[other] != turns
                        && avatars[other] != null
                        && end < first + MAX_SEEN) {
                    Vec3 location = new Vec3(places[2 * other], 0, places[2 * other + 1]);
                    add(new Mxp.PerceptionEvent(avatars[other].withPose(location, Quat.IDENTITY)));
                    seen[end++] = ((long) other << 32) | moves[other];
                }
            }
        }
        return end;
    }

    private boolean isWithin(int peer, int other, float metres) {
        float x = places[2 * peer] - places[2 * other];
        float z = places[2 * peer + 1] - places[2 * other + 1];
        return x * x + z * z <= metres * metres;
    }

    /** A batch has each object once, so this adds one of each that has a movement left. False if none has. */
    private boolean addNextMovements(int first, int end) {
        int count = 0;
        for (int at = first; at < end; at++) {
            int other = (int) (seen[at] >> 32);
            if ((int) seen[at] < moves[other]) {
                batch[count++] = rows[other * KEPT_MOVEMENTS + (int) ++seen[at] % KEPT_MOVEMENTS];
            }
        }
        for (int from = 0; from < count; ) {
            makeRoom(Packets.FRAME_HEADER_BYTES + Packets.FRAME_DATA_BYTES);
            int taken = writer.plan(batch, from, count, Packets.FRAME_DATA_BYTES);
            int body = length + Packets.FRAME_HEADER_BYTES;
            int size = writer.write(batch, from, datagram, body) - body;
            length = size
                    + Packets.putFrameHeader(
                            datagram, length, MessageType.MOVEMENT_BATCH_EVENT.code(), ++messages, 1, 0, size);
            from += taken;
        }
        return count > 0;
    }

    private void add(Message message) {
        byte[] body = message.encode();
        makeRoom(Packets.FRAME_HEADER_BYTES + body.length);
        length = Packets.putFrame(datagram, length, message.type(), ++messages, body, 0);
        guaranteed = true;
    }

    private void makeRoom(int bytes) {
        if (length + bytes > datagram.length) {
            flush();
        }
    }

    private void begin(int peer) {
        to = peer;
        length = Packets.HEADER_BYTES;
        guaranteed = false;
    }

    private void flush() {
        if (length > Packets.HEADER_BYTES) {
            Packets.putHeader(datagram, 0, to, ++packets[to], Packets.time(now), guaranteed);
            out.send(new InetSocketAddress(local.getAddress(), ports[to]), datagram, length);
        }
        begin(to);
    }
}
