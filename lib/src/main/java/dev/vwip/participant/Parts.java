package dev.vwip.participant;

import dev.vwip.table.Table;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.SessionLimits;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parts of one participant, wired together. Its monitor guards them all. */
final class Parts {
    private static final long SETTLE_GAP_NANOS = 50_000_000;

    /** How long to wait for a SYNCHRONIZATION_END that a plain bubble may never send. */
    private static final long SYNCHRONIZATION_NANOS = 3_000_000_000L;

    private static final long FAREWELL_NANOS = 1_500_000_000;

    final JoinOptions options;
    final UUID avatarId;
    final Counters counters = new Counters();
    final Notices notices = new Notices();
    final View view = new View(this);
    final Inbox inbox = new Inbox(this);
    final Handovers handovers = new Handovers(this);
    final Requests requests = new Requests(this);
    final Sessions sessions;
    final List<Site> sites = new CopyOnWriteArrayList<>();
    final Map<UUID, OwnObject> own = new LinkedHashMap<>(2);
    final Map<UUID, Table> tables = new HashMap<>(2);
    final List<OwnPose> justMoved = new ArrayList<>();
    final Pose scratch = new Pose();
    final CompletableFuture<Void> ready = new CompletableFuture<>();
    final CompletableFuture<Void> closed = new CompletableFuture<>();

    /** The bubble that the avatar is in, or was in last. */
    Site primary;

    long now;
    boolean leaving;
    /** The last poll's deadline, until something other than an incoming movement happens. */
    long idleUntil;

    volatile Runnable wake = () -> {};

    private final Set<OwnPose> unsettled = new LinkedHashSet<>(2);
    private long settleAt = Node.NEVER;
    private long readyAt = Node.NEVER;
    private long closeAt = Node.NEVER;

    Parts(InetSocketAddress address, MxpUrl url, JoinOptions options) {
        this.options = options;
        avatarId = options.avatarId != null ? options.avatarId : Ids.random(options.random);
        sessions = new Sessions(options.random, counters, SessionLimits.DEFAULT, session -> null);
        notices.listeners.addAll(options.listeners);
        options.tables.forEach(table -> tables.put(table.fingerprint(), table));
        primary = new Site(this, address, url, Vec3.ZERO, null);
        sites.add(primary);
    }

    /** Runs something for a user's thread, and has its messages sent. */
    <T> T call(Supplier<T> action) {
        try {
            synchronized (this) {
                stir();
                return action.get();
            }
        } finally {
            wake.run();
        }
    }

    /** The next poll has work to do. */
    void stir() {
        idleUntil = 0;
    }

    /** Most datagrams bring only movements, and the poll that follows one can be skipped. */
    boolean isIdle() {
        return now < idleUntil && !sessions.hasDue() && notices.isEmpty();
    }

    @Nullable
    Snapshot find(UUID id) {
        OwnObject object = own.get(id);
        return object != null ? object.snapshot() : view.find(id);
    }

    void joined() {
        if (options.avatar == null) {
            synchronised();
        }
    }

    void placed(UUID id, Connection connection) {
        if (id.equals(avatarId)) {
            primary = connection.site;
            view.prefer(connection);
            readyAt = connection.atOurs() ? Node.NEVER : now + SYNCHRONIZATION_NANOS;
        }
    }

    void synchronised() {
        readyAt = Node.NEVER;
        notices.complete(ready, null);
    }

    void giveUp(Exception reason) {
        notices.fail(ready, reason);
        leaving = true;
    }

    long poll(Outbox out) {
        idleUntil = advance(out);
        return idleUntil;
    }

    private long advance(Outbox out) {
        long deadline = settle();
        if (now >= readyAt) {
            synchronised();
        }
        long due;
        boolean wasLeaving;
        do {
            wasLeaving = leaving;
            due = Node.NEVER;
            for (Site site : sites) {
                due = Math.min(due, site.poll());
            }
            int open = sessions.openCount();
            sessions.flushQueued(now, out);
            due = Math.min(due, sessions.poll(now, out));
            due = sessions.openCount() < open || sessions.hasQueued() ? now + 1 : due;
        } while (leaving != wasLeaving);
        return Math.min(
                Math.min(Math.min(deadline, due), Math.min(readyAt, notices.expire(now))),
                leaving ? close() : Node.NEVER);
    }

    private long close() {
        closeAt = Math.min(closeAt, now + FAREWELL_NANOS);
        if (sessions.openCount() > 0 && now < closeAt) {
            return closeAt;
        }
        notices.fail(ready, new NoAnswerException("the participant left before it was ready"));
        notices.failAll();
        notices.complete(closed, null);
        return Node.NEVER;
    }

    private long settle() {
        for (OwnPose pose : justMoved) {
            pose.stamp(now);
            unsettled.add(pose);
            settleAt = Math.min(settleAt, pose.rest.restsAt());
        }
        justMoved.clear();
        if (now >= settleAt) {
            settleAt = Node.NEVER;
            unsettled.removeIf(this::settleIfResting);
        }
        return settleAt;
    }

    private boolean settleIfResting(OwnPose pose) {
        if (pose.rest.restsAt() <= now) {
            pose.settle();
            return true;
        }
        settleAt = Math.min(settleAt, Math.max(now + SETTLE_GAP_NANOS, pose.rest.restsAt()));
        return false;
    }
}
