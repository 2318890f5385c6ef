package dev.vwip.bench;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.parallel.Workers;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Program;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.Packets;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * Times a bubble's ticks on one thread and on several, in turn, with no socket and in virtual time. The arguments are the
 * number of threads, of walkers, the side of their square and their sight in metres, and {@code plain} or {@code compact}.
 */
public final class FanoutThreads {
    private static final long TICK_NANOS = 50_000_000;
    private static final int TICKS_PER_SPELL = 20;
    private static final long WARM_UP_NANOS = 3_000_000_000L;
    private static final long MEASURED_NANOS = 3_000_000_000L;

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Walker> walkers = new ArrayList<>();
    private final Bubble bubble;
    private final double side;
    private long now = 1_800_000_000_000_000_000L;
    private int ticks;

    /** It walks in a circle, and acknowledges what it must. */
    private final class Walker {
        final InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), walkers.size() + 1);
        final UUID id = new UUID(1, walkers.size());
        final Vec3 center = new Vec3((float) random.nextDouble(side), 0, (float) random.nextDouble(side));
        final double phase = random.nextDouble(7);
        final List<Integer> owed = new ArrayList<>();
        int index;
        int packet;

        Vec3 location() {
            double angle = phase + ticks * 0.02;
            return center.plus(new Vec3((float) (3 * Math.cos(angle)), 0, (float) (3 * Math.sin(angle))));
        }

        void send(Message message, boolean guaranteed) {
            byte[] bytes = new byte[Packets.MAX_BYTES];
            int at = Packets.putHeader(bytes, 0, 7, ++packet, Packets.time(now), guaranteed);
            bubble.receive(
                    address, bytes, Packets.putFrame(bytes, at, message.type(), packet, message.encode(), 0), now);
        }

        void acknowledge() {
            owed.forEach(each -> send(new Mxp.Acknowledge(List.of(each)), false));
            owed.clear();
        }
    }

    private FanoutThreads(int count, double side, float sight, Program program) {
        this.side = side;
        bubble = new Bubble(new BubbleConfig().range(5000).awareness(sight));
        while (walkers.size() < count) {
            Walker walker = new Walker();
            walkers.add(walker);
            walker.send(
                    new Mxp.JoinRequest(Ids.NIL, walker.id, "", "", "w" + walkers.size(), "", 0, "", program), true);
            settle();
            walker.send(
                    new Mxp.InjectRequest(ObjectState.blank(walker.id).withPose(walker.location(), Quat.IDENTITY)),
                    true);
        }
        settle();
        bubble.objects()
                .forEach(each -> walkers.get((int) each.object().id().getLeastSignificantBits()).index =
                        each.object().object().index());
    }

    private void settle() {
        for (int i = 0; i < 2; i++) {
            now += 1_000_000;
            bubble.poll(now, this::sink);
            walkers.forEach(Walker::acknowledge);
        }
    }

    /** Only the last datagram of a send can ask for an acknowledgement. */
    private void sink(InetSocketAddress to, byte[] bytes, int length, int segmentBytes) {
        int last = (length - 1) / segmentBytes * segmentBytes;
        if (bytes[last + Packets.GUARANTEED_AT] == 1) {
            walkers.get(to.getPort() - 1).owed.add(Bytes.i32(bytes, last + Packets.PACKET_ID_AT));
        }
    }

    /** Half of the walkers move before each tick. Returns the nanoseconds of the bubble's polls for each update. */
    private double spell(Outbox out) {
        long updates = count(Counter.MOVEMENTS_SENT);
        long nanos = 0;
        for (int end = ticks + TICKS_PER_SPELL; ticks < end; ticks++) {
            for (int i = ticks % 2; i < walkers.size(); i += 2) {
                Walker walker = walkers.get(i);
                walker.send(new Mxp.MovementEvent(walker.index, walker.location(), Quat.yaw(walker.phase)), false);
            }
            walkers.forEach(Walker::acknowledge);
            now += TICK_NANOS;
            long began = System.nanoTime();
            while (bubble.poll(now, out) <= now) {
                // A wide world has a tick for each strip.
            }
            nanos += System.nanoTime() - began;
        }
        return (double) nanos / (count(Counter.MOVEMENTS_SENT) - updates);
    }

    private long count(Counter counter) {
        return bubble.status().counters().get(counter);
    }

    private static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    /** Where no core is idle, Linux wakes a helper on its caller's, and the two would take turns. */
    private static int keepToCore(int core) throws IOException, InterruptedException {
        String thread = Files.readSymbolicLink(Path.of("/proc/thread-self"))
                .getFileName()
                .toString();
        return new ProcessBuilder("taskset", "-pc", Integer.toString(core), thread)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start()
                .waitFor();
    }

    public static void main(String[] args) throws Exception {
        int threads = Integer.parseInt(args[0]);
        FanoutThreads crowd = new FanoutThreads(
                Integer.parseInt(args[1]),
                Double.parseDouble(args[2]),
                Float.parseFloat(args[3]),
                args[4].equals("plain") ? Program.PLAIN : Program.CURRENT);
        List<ExecutorService> helpers = Stream.generate(Executors::newSingleThreadExecutor)
                .limit(threads - 1)
                .toList();
        for (int i = 0; i < helpers.size(); i++) {
            int core = i + 1;
            helpers.get(i).submit(() -> keepToCore(core)).get();
        }
        keepToCore(0);
        Outbox alone = crowd::sink;
        Outbox shared = new Workers(helpers, () -> {}).share(alone);
        List<Double> one = new ArrayList<>();
        List<Double> several = new ArrayList<>();
        for (long nanos : new long[] {WARM_UP_NANOS, MEASURED_NANOS}) {
            one.clear();
            several.clear();
            for (long end = System.nanoTime() + nanos; System.nanoTime() < end; ) {
                one.add(crowd.spell(alone));
                several.add(crowd.spell(shared));
            }
        }
        helpers.forEach(ExecutorService::shutdown);
        System.out.printf(
                "%s: %.2f ns an update on one thread, %.2f on %d: %.2f times as fast; %d of %d stayed, %d updates thinned%n",
                String.join(" ", Arrays.copyOfRange(args, 1, args.length)),
                median(one),
                median(several),
                threads,
                median(one) / median(several),
                crowd.bubble.status().participants().size(),
                crowd.walkers.size(),
                crowd.count(Counter.MOVEMENTS_THINNED));
    }
}
