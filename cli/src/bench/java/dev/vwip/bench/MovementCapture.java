package dev.vwip.bench;

import dev.vwip.capture.CaptureWriter;
import dev.vwip.wire.Pose;
import dev.vwip.wire.codec.Packets;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;

/**
 * Writes {@code FILE DATAGRAMS}: a bubble that sends ten movements at a time to 100 peers. All seven numbers of a
 * movement are random to their last bit, which is the most work for a printer.
 */
public final class MovementCapture {
    private static final int PEERS = 100;
    private static final long START_NANOS = 1_800_000_000_000_000_000L;

    private MovementCapture() {}

    public static void main(String[] args) throws IOException {
        InetAddress host = InetAddress.getLoopbackAddress();
        SplittableRandom random = new SplittableRandom(1);
        byte[] datagram = new byte[Packets.MAX_BYTES];
        int count = Integer.parseInt(args[1]);
        try (CaptureWriter out =
                CaptureWriter.pcap(new BufferedOutputStream(Files.newOutputStream(Path.of(args[0]))))) {
            for (int i = 0; i < count; i++) {
                long time = START_NANOS + i * 50_000L;
                int end = Packets.putHeader(datagram, 0, 1 + i % PEERS, 1 + i, Packets.time(time), false);
                for (int j = 0; j < 10; j++) {
                    end = pose(random).putMovementFrame(datagram, end, 1 + i * 10 + j, 1 + random.nextInt(1000));
                }
                InetSocketAddress peer = new InetSocketAddress(host, 50_000 + i % PEERS);
                out.write(time, new InetSocketAddress(host, 1253), peer, datagram, 0, end);
            }
        }
    }

    private static Pose pose(SplittableRandom random) {
        Pose pose = new Pose();
        pose.x = random.nextFloat(-500, 500);
        pose.y = random.nextFloat(0, 20);
        pose.z = random.nextFloat(-500, 500);
        pose.qx = random.nextFloat(-0.5f, 0.5f);
        pose.qy = random.nextFloat(-0.5f, 0.5f);
        pose.qz = random.nextFloat(-0.5f, 0.5f);
        pose.qw = (float) Math.sqrt(1 - pose.qx * pose.qx - pose.qy * pose.qy - pose.qz * pose.qz);
        return pose;
    }
}
