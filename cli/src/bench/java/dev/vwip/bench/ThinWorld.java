package dev.vwip.bench;

import dev.vwip.net.Network;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionLimits;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Program;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/**
 * Fills a bubble with a big, thin world of plain 0.5 participants, and prints what they receive every five seconds. It
 * keeps no view, so that it leaves the bubble its core. A movement carries its due time in y and its mover in qx.
 *
 * <p>Arguments: URL, participants, objects of each, how many of those move, the square's least x and z, and its side.
 */
public final class ThinWorld implements Node, SessionListener {
    private static final long PERIOD_NANOS = 100_000_000;
    private static final long STAMP_NANOS = 100_000;
    private static final int STAMPS = 1 << 20;
    private static final float STRIDE_METRES = 0.14f;
    private static final int MAX_UNANSWERED = 10;

    private static final Recorder LATENCY = new Recorder(3);
    private static final AtomicLong SENT = new AtomicLong();
    private static final AtomicLong ECHOED = new AtomicLong();
    private static final AtomicLong VISIBLE = new AtomicLong();

    private record Plan(int objects, int movers, float corner, float side) {}

    private final Plan plan;
    private final int number;
    private final SplittableRandom random = new SplittableRandom();
    private final Sessions sessions = new Sessions(random, new Counters(), SessionLimits.DEFAULT, opening -> null);
    private final Session session;
    private final UUID avatarId = Ids.random(random);
    private final List<UUID> moverIds = new ArrayList<>();
    private final Pose pose = new Pose();
    private final int[] indexes;

    /** For each mover: x, z, and its stride along each. */
    private final float[] walks;

    private int injected;
    private long now;
    private long stepAt = Network.nowNanos() + random.nextLong(PERIOD_NANOS);

    private ThinWorld(InetSocketAddress bubble, Plan plan, int number) {
        this.plan = plan;
        this.number = number;
        indexes = new int[plan.movers()];
        walks = new float[4 * plan.movers()];
        session = sessions.open(bubble);
        session.listen(this);
        Message join = new Mxp.JoinRequest(Ids.NIL, avatarId, "", "", "thin" + number, "", 0, "", Program.PLAIN);
        session.send(Encoded.of(join), Session.GENERAL_LANE, Order.FIRST, null);
    }

    public static void main(String[] args) throws Exception {
        InetSocketAddress bubble = MxpUrl.parse(args[0]).resolve();
        int participants = Integer.parseInt(args[1]);
        Plan plan = new Plan(
                Integer.parseInt(args[2]),
                Integer.parseInt(args[3]),
                Float.parseFloat(args[4]),
                Float.parseFloat(args[5]));
        try (Network network = Network.open()) {
            for (int number = 0; number < participants; number++) {
                network.connect(bubble, new ThinWorld(bubble, plan, number));
                Thread.sleep(5);
            }
            while (!Thread.interrupted()) {
                Thread.sleep(5000);
                report(participants, plan);
            }
        }
    }

    private static void report(int participants, Plan plan) {
        Histogram latency = LATENCY.getIntervalHistogram();
        long sent = SENT.getAndSet(0);
        System.out.printf(
                Locale.ROOT,
                "each sees %d of others' objects, %d movements a second, %.4f echoed, p50 %.1f ms, p99 %.1f ms%n",
                VISIBLE.get() / participants - plan.objects(),
                sent / 5,
                (double) ECHOED.getAndSet(0) / sent,
                latency.getValueAtPercentile(50) / 10.0,
                latency.getValueAtPercentile(99) / 10.0);
    }

    @Override
    public void onMessage(Message message, int messageId, int packet) {
        if (message instanceof Mxp.JoinResponse) {
            session.establish(0);
            for (int i = 0; i < MAX_UNANSWERED; i++) {
                inject();
            }
        } else if (message instanceof Mxp.InjectResponse) {
            inject();
        } else if (message instanceof Mxp.PerceptionEvent event) {
            VISIBLE.incrementAndGet();
            int mover = moverIds.indexOf(event.object().id());
            if (mover >= 0) {
                indexes[mover] = event.object().index();
            }
        } else if (message instanceof Mxp.DisappearanceEvent) {
            VISIBLE.decrementAndGet();
        }
    }

    private void inject() {
        if (injected == plan.objects()) {
            return;
        }
        UUID id = injected == 0 ? avatarId : Ids.random(random);
        Vec3 at = new Vec3(
                plan.corner() + random.nextFloat(plan.side()), 0, plan.corner() + random.nextFloat(plan.side()));
        if (injected < plan.movers()) {
            double heading = random.nextDouble(2 * Math.PI);
            float[] walk = {
                at.x(), at.z(), STRIDE_METRES * (float) Math.cos(heading), STRIDE_METRES * (float) Math.sin(heading)
            };
            System.arraycopy(walk, 0, walks, 4 * injected, 4);
            moverIds.add(id);
        }
        injected++;
        session.send(new Mxp.InjectRequest(ObjectState.blank(id).withPose(at, Quat.IDENTITY)), Session.laneOf(id));
    }

    @Override
    public void onMovement(int objectIndex, Pose moved, int packet) {
        if (moved.qx == number) {
            ECHOED.incrementAndGet();
        } else {
            LATENCY.recordValue(Math.floorMod(now / STAMP_NANOS - (long) (moved.y * STAMPS), STAMPS));
        }
    }

    @Override
    public void onEnd(Session.End end) {
        System.out.println("participant " + number + " was disconnected: " + end);
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        now = nowNanos;
        sessions.receive(from, datagram, length, nowNanos);
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        for (; stepAt <= nowNanos; stepAt += PERIOD_NANOS) {
            step();
        }
        sessions.flushQueued(nowNanos, out);
        return Math.min(stepAt, sessions.poll(nowNanos, out));
    }

    private void step() {
        pose.y = (float) (stepAt / STAMP_NANOS % STAMPS) / STAMPS;
        pose.qx = number;
        for (int mover = 0; mover < indexes.length && indexes[mover] != 0; mover++) {
            walks[4 * mover] += walks[4 * mover + 2];
            walks[4 * mover + 1] += walks[4 * mover + 3];
            pose.x = walks[4 * mover];
            pose.z = walks[4 * mover + 1];
            session.sendMovement(indexes[mover], pose);
            SENT.incrementAndGet();
        }
    }
}
