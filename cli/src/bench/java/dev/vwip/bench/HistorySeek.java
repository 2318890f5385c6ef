package dev.vwip.bench;

import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.CaptureWriter;
import dev.vwip.capture.history.SeekIndex;
import dev.vwip.capture.history.Viewpoint;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Patch;
import dev.vwip.wire.Program;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.codec.Packets;
import dev.vwip.world.Snapshot;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Takes {@code FILE MESSAGES OBJECTS PEERS}. It writes a capture in which one participant's objects are changed and
 * moved, in batches of 25, before so many peers. Then it times seeks in it, beside playing from the start.
 */
public final class HistorySeek {
    private static final InetSocketAddress BUBBLE = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1253);
    private static final int SEEKS = 100;

    private final CaptureWriter out;
    private final SplittableRandom random = new SplittableRandom(1);
    private int count;

    private HistorySeek(CaptureWriter out) {
        this.out = out;
    }

    public static void main(String[] args) throws IOException {
        Path file = Path.of(args[0]);
        try (CaptureWriter out = CaptureWriter.pcap(new BufferedOutputStream(Files.newOutputStream(file)))) {
            new HistorySeek(out).write(Integer.parseInt(args[1]), Integer.parseInt(args[2]), Integer.parseInt(args[3]));
        }
        long start = System.nanoTime();
        try (InputStream in = Files.newInputStream(file);
                WorldHistory history = WorldHistory.read(in, new CaptureReader())) {
            long read = System.nanoTime();
            SeekIndex index = new SeekIndex(history);
            System.out.printf(
                    "%d messages: read in %.1f s, indexed in %.1f s%n",
                    history.messages(), (read - start) / 1e9, (System.nanoTime() - read) / 1e9);
            for (Viewpoint viewpoint : List.of(history.bubble(""), history.participant("p0", 1))) {
                time(history, index, viewpoint);
            }
        }
    }

    private static void time(WorldHistory history, SeekIndex index, Viewpoint viewpoint) throws IOException {
        long[] positions =
                new SplittableRandom(2).longs(SEEKS, 0, history.messages()).toArray();
        double[] millis = new double[SEEKS];
        List<Snapshot> sought = List.of();
        for (int i = 0; i < SEEKS; i++) {
            long start = System.nanoTime();
            sought = index.seek(viewpoint, positions[i]).objects();
            millis[i] = (System.nanoTime() - start) / 1e6;
        }
        long start = System.nanoTime();
        boolean same = history.view(viewpoint, positions[SEEKS - 1]).objects().equals(sought);
        double played = (System.nanoTime() - start) / 1e6;
        Arrays.sort(millis);
        System.out.printf(
                "%s: seek p50 %.0f ms, max %.0f ms; playing to the last took %.0f ms, and gave %s %d objects%n",
                viewpoint.label(),
                millis[SEEKS / 2],
                millis[SEEKS - 1],
                played,
                same ? "the same" : "OTHER",
                sought.size());
    }

    private void write(int messages, int objects, int peers) throws IOException {
        for (int peer = 0; peer < peers; peer++) {
            send(peer, false, new Mxp.JoinRequest(Ids.NIL, Ids.NIL, "", "", "p" + peer, "", 0, "", Program.EXTENDED));
            for (int index = 1; index <= objects; index++) {
                ObjectState object = ObjectState.blank(Ids.NIL).withIdentity(new UUID(1, index), index, Ids.NIL);
                send(peer, true, new Mxp.PerceptionEvent(object));
            }
        }
        while (count < messages) {
            int first = 1 + random.nextInt(objects - 24);
            Message event = random.nextInt(10) == 0
                    ? new Extension.ModificationEvent(first, count, 0, Patch.NONE.withLocation(place()))
                    : new Extension.MovementBatchEvent(IntStream.range(first, first + 25)
                            .mapToObj(index -> new Mxp.MovementEvent(index, place(), Quat.IDENTITY))
                            .toList());
            byte[] body = event.encode();
            for (int peer = 0; peer < peers; peer++) {
                send(peer, true, event.type(), body);
                if (count % 1000 < peers) {
                    send(peer, false, new Mxp.Keepalive());
                }
            }
        }
    }

    private Vec3 place() {
        return new Vec3(random.nextFloat(100), 0, random.nextFloat(100));
    }

    private void send(int peer, boolean fromBubble, Message message) throws IOException {
        send(peer, fromBubble, message.type(), message.encode());
    }

    private void send(int peer, boolean fromBubble, MessageType type, byte[] body) throws IOException {
        byte[] datagram = new byte[Packets.MAX_BYTES];
        int end = Packets.putHeader(datagram, 0, 1 + peer, ++count, 0, type.guaranteed());
        end = Packets.putFrame(datagram, end, type, count, body, 0);
        InetSocketAddress other = new InetSocketAddress(BUBBLE.getAddress(), 20_000 + peer);
        out.write(count * 10_000L, fromBubble ? BUBBLE : other, fromBubble ? other : BUBBLE, datagram, 0, end);
    }
}
