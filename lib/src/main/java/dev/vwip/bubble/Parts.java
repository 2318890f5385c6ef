package dev.vwip.bubble;

import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.codec.Packets;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The parts of one bubble, wired together, and the time of the cycle that they are in. */
final class Parts {
    final BubbleConfig config;
    final Counters counters = new Counters();
    final Map<UUID, Member> members = new LinkedHashMap<>();
    final Announcer announcer = new Announcer(this);
    final Admission admission = new Admission(this);
    final Checks checks = new Checks(this);
    final Schemas schemas = new Schemas(this);
    final Commands commands = new Commands(this);
    final Interactions interactions = new Interactions(this);
    final Actions actions = new Actions(this);
    final Links links = new Links(this);
    final Ghosts ghosts = new Ghosts(this);
    final Arrivals arrivals = new Arrivals(this);
    final Departures departures = new Departures(this);
    final Sessions sessions;
    final World<Peer> world;
    final Systems systems;

    long now;
    boolean stopping;
    BubbleInfo self;
    volatile Runnable wake = () -> {};

    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();

    Parts(BubbleConfig config) {
        this.config = config;
        sessions = new Sessions(config.random, counters, config.limits.session(), admission::accept);
        world = new World<>(config.awareness, Math.max(config.awareness, config.range), announcer);
        systems = new Systems(this, config.systems);
        self = new BubbleInfo(
                config.id,
                config.name,
                config.assetUrl,
                Ids.NIL,
                "",
                0,
                Vec3.ZERO,
                config.range,
                config.range + config.awareness,
                0);
    }

    /** Runs a task on the bubble's thread, at its next poll. Any thread may call this. */
    void later(Runnable task) {
        tasks.add(task);
        wake.run();
    }

    void runTasks() {
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            task.run();
        }
    }

    void refuse(Request request, Refused refused) {
        counters.add(refused.counter);
        request.refuse(refused);
    }

    /** Whether an id that a peer gave means this bubble: its own in either byte order, or the nil id. */
    boolean isSelf(UUID id) {
        return id.equals(config.id) || id.equals(Ids.NIL) || Ids.swapOrder(id).equals(config.id);
    }

    /** A state that is changed now, and in any case later than {@code after}. */
    Snapshot stamped(Snapshot state, long after) {
        return state.withChangedAt(Math.max(Packets.time(now), after + 1));
    }

    /** Changes a local object. */
    void modify(WorldObject<Peer> object, Snapshot next, int timeToCompleteMs) {
        if (!next.equals(object.snapshot())) {
            change(object, stamped(next, next.extras().changedAt()), true, timeToCompleteMs);
        }
    }

    /** Gives an object its next state, and tells its observers. */
    void change(WorldObject<Peer> object, Snapshot next, boolean local, int timeToCompleteMs) {
        Snapshot before = object.snapshot();
        world.change(object, next, local, () -> announcer.modified(object, before, timeToCompleteMs));
        touched(object);
    }

    /**
     * Puts a state into the world. An object with its id carries on under the same index, so that observers see no
     * gap when it crosses a border, unless it is not what they know under that id.
     */
    WorldObject<Peer> place(Snapshot state, boolean local, boolean injected, int timeToCompleteMs) {
        WorldObject<Peer> object = world.find(state.id());
        if (object != null && !injected && continues(object.snapshot(), state)) {
            change(object, state, local, timeToCompleteMs);
            return object;
        }
        if (object != null) {
            remove(object, false);
        }
        object = world.add(state, local, injected);
        touched(object);
        return object;
    }

    private static boolean continues(Snapshot before, Snapshot after) {
        return (before.table() == null
                        ? after.table() == null
                        : after.table() != null
                                && before.object()
                                        .typeId()
                                        .equals(after.object().typeId()))
                && before.extras().username().equals(after.extras().username());
    }

    void remove(WorldObject<Peer> object, boolean ejected) {
        announcer.releaseHeld(object);
        ghosts.removed(object, ejected);
        world.remove(object, ejected);
        arrivals.forget(object);
        departures.forget(object);
        systems.forget(object);
    }

    /** Removes a local object; a neighbour's of the same id may then show. */
    void removeLocal(WorldObject<Peer> object, boolean ejected) {
        remove(object, ejected);
        ghosts.refresh(object.id());
    }

    /** Notes that an object is new, changed or moved. */
    void touched(WorldObject<Peer> object) {
        if (object.isLocal()) {
            departures.consider(object);
            systems.touched(object);
        }
    }

    void log(String line) {
        config.log.accept(line);
    }

    static String describe(Session.End end) {
        return switch (end) {
            case CLOSED -> "was closed";
            case SILENCE -> "fell silent";
            case UNACKNOWLEDGED -> "stopped acknowledging";
            case OVERFULL -> "went past a limit";
        };
    }
}
