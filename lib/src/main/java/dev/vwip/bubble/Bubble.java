package dev.vwip.bubble;

import dev.vwip.bubble.admission.Admission;
import dev.vwip.bubble.admission.HostAccounts;
import dev.vwip.bubble.admission.Joins;
import dev.vwip.bubble.admission.Links;
import dev.vwip.bubble.authority.BorderAuthority;
import dev.vwip.bubble.authority.Corrections;
import dev.vwip.bubble.authority.MessageAuthority;
import dev.vwip.bubble.authority.ObjectAuthority;
import dev.vwip.bubble.authority.ObjectChanges;
import dev.vwip.bubble.authority.RuleChain;
import dev.vwip.bubble.authority.SpeedLimit;
import dev.vwip.bubble.authority.Transactions;
import dev.vwip.bubble.authority.UserRecords;
import dev.vwip.bubble.authority.WriteAccess;
import dev.vwip.bubble.fanout.ActionRelay;
import dev.vwip.bubble.fanout.Announcer;
import dev.vwip.bubble.fanout.MovementFanout;
import dev.vwip.bubble.fanout.TickSchedule;
import dev.vwip.bubble.federation.Arrivals;
import dev.vwip.bubble.federation.BorderControl;
import dev.vwip.bubble.federation.Departures;
import dev.vwip.bubble.federation.Ghosts;
import dev.vwip.bubble.federation.StoredHandovers;
import dev.vwip.bubble.journal.Journal;
import dev.vwip.bubble.moderation.Bans;
import dev.vwip.bubble.moderation.Moderator;
import dev.vwip.bubble.objects.Attachments;
import dev.vwip.bubble.objects.ObjectChecks;
import dev.vwip.bubble.objects.PersistentObjects;
import dev.vwip.bubble.objects.SystemRunner;
import dev.vwip.bubble.objects.WorldEditor;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.FanoutMeter;
import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.MemoryBudget;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.bubble.peer.SchemaRegistry;
import dev.vwip.bubble.requests.FloodControl;
import dev.vwip.bubble.requests.InteractionRelay;
import dev.vwip.bubble.requests.ObjectRequests;
import dev.vwip.bubble.requests.PeerRouter;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Ids;
import dev.vwip.wire.SecureAddress;
import dev.vwip.wire.Vec3;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An MXP bubble: a sphere of space with its objects, participants and neighbours. It does no I/O; bind it with
 * {@code dev.vwip.net.Network}. Its methods may be called from any thread, and its futures complete on its own.
 */
public final class Bubble implements Node {
    private static final long CHORES_NANOS = 50_000_000;
    private static final long FAREWELL_NANOS = 1_000_000_000;

    /** After a stall a whole crowd seems to have stopped, and telling everyone at once would cause the next stall. */
    private static final int LAST_POSES_PER_CHORES = 5000;

    private final BubbleClock clock = new BubbleClock();
    private final Counters counters = new Counters();
    private final int linkPort;
    private final PeerRegistry peers;
    private final Sessions sessions;
    private final SchemaRegistry schemas;
    private final World<Peer> world;
    private final WorldEditor editor;
    private final Announcer announcer;
    private final MovementFanout fanout;
    private final TickSchedule ticks;
    private final Ghosts ghosts;
    private final Departures departures;
    private final Links links;
    private final Admission admission;
    private final Bans bans;
    private final Moderator moderator;
    private final FanoutMeter meter;
    private final Journal journal;
    private final PersistentObjects persistent;
    private final Consumer<WorldObject<Peer>> chargeOwner;
    private final Chore[] chores;
    private final List<WorldObject<Peer>> moved = new ArrayList<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();

    private long choresAt;
    private long stopAt = NEVER;
    private boolean departed;

    /** Throws {@link BadInputException} if a name is too long for MXP, or the metadata systems cannot be ordered. */
    public Bubble(BubbleConfig config) {
        BubbleLimits limits = config.limits;
        linkPort = config.linkPort;
        MemoryBudget memory = MemoryBudget.ofHeap(config.heapBytes);
        int capacity = Math.min(limits.connections(), memory.connections());

        meter = new FanoutMeter(clock, config.fanoutBytesPerSecond);
        sessions = new Sessions(config.random, counters, limits.session(), this::accept);
        sessions.limitIncoming(memory.incoming());
        schemas = new SchemaRegistry(limits.schemas(), memory.schemas());
        peers = new PeerRegistry(
                new BubbleInfo(
                        config.id,
                        config.name,
                        config.assetUrl,
                        Ids.NIL,
                        "",
                        0,
                        Vec3.ZERO,
                        config.range,
                        config.range + config.awareness,
                        0),
                capacity,
                config.plainChat,
                schemas,
                meter,
                sessions,
                memory.sessions());
        sessions.limitDatagrams(config.datagramBytes);

        announcer = new Announcer(clock, this::observer, counters);
        world = new World<>(config.awareness, Math.max(config.awareness, config.range), memory.views(), announcer);
        fanout = new MovementFanout(world, sessions, counters, clock);
        ticks = new TickSchedule(world, sessions, peers, clock);

        editor = new WorldEditor(world, announcer, clock);
        journal = new Journal(config.storage, peers.held(), memory.deferred(), clock, counters, config.log);
        persistent = new PersistentObjects(world, editor, peers, journal, clock);
        StoredHandovers stored = new StoredHandovers(persistent, journal);
        bans = new Bans(journal, clock);
        moderator = new Moderator(bans, peers, clock, config.logAt(Level.INFO));
        ObjectChecks checks = new ObjectChecks(world, limits, memory);

        ghosts = new Ghosts(world, editor, clock, limits.objects(), checks);
        Attachments attachments = new Attachments(world, editor, meter, clock);
        Corrections corrections = new Corrections(peers, clock, counters);
        SpeedLimit speed = new SpeedLimit(config.maxSpeed, attachments, clock);
        ObjectChanges changes = new ObjectChanges(
                world, editor, announcer, checks, attachments, ghosts, corrections, peers, persistent);
        ActionRelay actions = new ActionRelay(world, meter, counters);
        UserRecords records = new UserRecords(memory.records(), journal);
        Transactions transactions =
                new Transactions(world, changes, checks, actions, records, peers, clock, config.random, journal);
        RuleChain rules = new RuleChain(config.rules, transactions, clock, counters, config.logAt(Level.ERROR));
        ObjectAuthority objectAuthority = new ObjectAuthority(
                world,
                changes,
                new WriteAccess(config.ownedComponents),
                speed,
                rules,
                corrections,
                attachments,
                counters,
                clock);
        MessageAuthority messageAuthority = new MessageAuthority(world, rules, checks);
        BorderControl border = new BorderAuthority(rules, attachments, corrections);

        Arrivals arrivals = new Arrivals(
                world, editor, checks, ghosts, border, peers, clock, counters, config.grace, capacity, stored);
        departures = new Departures(
                announcer,
                arrivals,
                world,
                ghosts,
                border,
                attachments,
                peers,
                clock,
                counters,
                config.logAt(Level.WARNING),
                limits.pendingRequests(),
                memory.deferred(),
                stored);
        SystemRunner systems = new SystemRunner(
                world, editor, departures::isFrozen, clock, counters, config.logAt(Level.ERROR), config.systems);
        List.of(persistent, attachments, corrections, speed, ghosts, arrivals, departures, systems)
                .forEach(editor::listen);

        ObjectRequests objects =
                new ObjectRequests(world, objectAuthority, attachments, schemas, peers, arrivals, persistent);
        InteractionRelay interactions = new InteractionRelay(
                world, checks, messageAuthority, peers, ghosts, clock, counters, limits.pendingRequests());
        FloodControl flood = new FloodControl(objectAuthority, peers, meter, clock, counters);
        chargeOwner = flood::chargeOwner;
        PeerRouter router = new PeerRouter(
                world,
                peers,
                schemas,
                checks,
                objects,
                interactions,
                moderator,
                actions,
                ghosts,
                arrivals,
                departures,
                counters,
                flood,
                messageAuthority,
                journal,
                persistent);

        HostAccounts hosts = new HostAccounts(meter, clock, capacity);
        Joins joins = new Joins(
                config.authenticator,
                config.random,
                peers,
                router,
                messageAuthority,
                arrivals,
                clock,
                counters,
                config.log,
                hosts,
                bans);
        links = new Links(
                config.allowedLinks,
                config.loopbackLinks,
                config.certifiedLinks,
                sessions,
                peers,
                router,
                clock,
                counters,
                config.log);
        admission = new Admission(joins, links, sessions, peers, clock, counters, hosts);

        chores = new Chore[] {
            announcer,
            interactions,
            ghosts,
            arrivals,
            departures,
            systems,
            links,
            admission,
            flood,
            hosts,
            rules,
            corrections,
            moderator,
            persistent,
            journal
        };
        if (config.storage != null) {
            config.storage.load(row -> restore(row, records, stored));
            if (world.objects().size() >= limits.objects() || world.bytes() >= memory.objects()) {
                config.log.accept(
                        Level.WARNING,
                        "the stored objects leave no room for more, not even avatars; raise the heap or the limit on objects");
            }
        }
    }

    private void restore(Row row, UserRecords records, StoredHandovers stored) {
        if (row instanceof Row.StoredObject object) {
            persistent.restore(object);
        } else if (row instanceof Row.UserRecord record) {
            records.restore(record);
        } else if (row instanceof Row.Ban ban) {
            bans.restore(ban);
        } else if (row instanceof Row.Receipt receipt) {
            stored.restore(receipt);
        }
    }

    private @Nullable SessionListener accept(Session session) {
        return admission.accept(session);
    }

    private Peer observer(int slot) {
        return world.viewer(slot).peer();
    }

    public UUID id() {
        return peers.self().id();
    }

    /**
     * Attaches to a bubble whose centre is at {@code center} in this one's coordinates, and again after every break.
     *
     * @param bubbleId the nil id takes whichever bubble is there, if that is one of ours
     * @return completes at the first success
     */
    public synchronized CompletableFuture<BubbleInfo> attach(InetSocketAddress address, UUID bubbleId, Vec3 center) {
        if (!center.isFinite()) {
            throw new BadInputException("a neighbour's centre must be finite");
        }
        clock.wake();
        return links.attach(address, bubbleId, center);
    }

    /**
     * Tells its neighbours where it takes {@code mxps}. Until then they keep the objects of participants who came that way,
     * since those never follow an object to a plain address.
     */
    public synchronized void announceSecure(SecureAddress address) {
        clock.wake();
        peers.announceSecure(address);
    }

    /** Ends a link, and turns that neighbour away until the next {@link #attach} to it. False if there is none. */
    public synchronized boolean detach(UUID bubbleId) {
        clock.wake();
        return links.detach(bubbleId);
    }

    /** Hands an object to a neighbour now, wherever it is. Fails with {@link BadInputException}. */
    public CompletableFuture<Void> handOver(UUID objectId, UUID bubbleId) {
        return CompletableFuture.completedFuture(objectId)
                .thenComposeAsync(id -> departures.handOver(id, bubbleId), clock::later);
    }

    /** Ends each session of the user of this name, who is told the reason and may join again. Completes with their number. */
    public CompletableFuture<Integer> kick(String user, String reason) {
        return CompletableFuture.supplyAsync(() -> moderator.kick(user, reason), clock::later);
    }

    /** Whether a daemon has banned the user of this name. */
    public CompletableFuture<Boolean> isBanned(String user) {
        return CompletableFuture.supplyAsync(() -> bans.find(user).isPresent(), clock::later);
    }

    /** Reports to these timings from now on, in place of any earlier ones. */
    public synchronized void measure(BubbleTimings timings) {
        clock.reportTo(timings);
        sessions.reportRoundTrips(timings::roundTrip);
    }

    /** Takes leave of every peer. Completes when they have answered, or after a second, and all is stored. */
    public CompletableFuture<Void> stop() {
        clock.later(() -> {
            if (!peers.isClosing()) {
                stopAt = clock.now() + FAREWELL_NANOS;
                peers.close();
            }
        });
        return stopped.copy();
    }

    public synchronized BubbleStatus status() {
        return new BubbleStatus(
                peers.self(),
                peers.members().stream().map(this::status).toList(),
                peers.links().stream().map(this::status).toList(),
                world.objects().size(),
                counters.snapshot());
    }

    private BubbleStatus.Member status(Member member) {
        return new BubbleStatus.Member(
                member.id(),
                member.identifier(),
                member.avatarId(),
                member.session().peer(),
                member.dialect().isExtended(),
                member.isDaemon(),
                world.ownedBy(member.id()).size(),
                Duration.ofNanos(member.session().roundTripNanos()));
    }

    private BubbleStatus.Neighbour status(Link link) {
        return new BubbleStatus.Neighbour(
                link.info(),
                link.session().peer(),
                link.dialect().isExtended(),
                ghosts.count(link),
                Duration.ofNanos(link.session().roundTripNanos()));
    }

    /** The decoder table with a fingerprint, where a participant who is here has sent it or an object has it. */
    public synchronized Optional<Table> table(UUID fingerprint) {
        return schemas.find(fingerprint)
                .or(() -> world.objects().stream()
                        .map(WorldObject::table)
                        .filter(table -> table != null && table.fingerprint().equals(fingerprint))
                        .findAny());
    }

    /** Every object, its neighbours' included. */
    public List<BubbleStatus.Resident> objects() {
        return objects(0, Integer.MAX_VALUE);
    }

    /**
     * A page of {@link #objects()}, by rising index. It holds the bubble up only for as long as the page takes.
     *
     * @param afterIndex the index of the previous page's last object, or 0
     */
    public synchronized List<BubbleStatus.Resident> objects(int afterIndex, int max) {
        return world.objectsAfter(afterIndex, max).stream()
                .map(object -> new BubbleStatus.Resident(object.snapshot(), object.isLocal()))
                .toList();
    }

    @Override
    public synchronized void start(InetSocketAddress local, Runnable wake) {
        clock.wakeWith(wake);
        peers.listenAt(local.getAddress(), linkPort == 0 ? local.getPort() : linkPort);
    }

    @Override
    public synchronized void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        clock.set(nowNanos);
        try {
            sessions.receive(from, datagram, length, nowNanos);
        } catch (RuntimeException e) {
            counters.add(Counter.INTERNAL_ERRORS);
            throw e;
        }
    }

    @Override
    public synchronized long poll(long nowNanos, Outbox out) {
        clock.set(nowNanos);
        clock.runTasks();
        counters.add(Counter.LIMIT_MEMORY, peers.endLargestHolders());
        if (nowNanos >= choresAt && hasChores()) {
            runChores();
        }
        int turn = ticks.next();
        if (nowNanos >= ticks.dueAt(turn)) {
            BubbleTimings timings = clock.timings();
            long began = timings.nowNanos();
            tick(turn, out);
            timings.tick(timings.nowNanos() - began);
        }
        if (peers.isClosing()) {
            persistent.writeMovers();
        }
        long deadline = Math.min(sessions.poll(nowNanos, out), stopAt);
        journal.run();
        if (peers.isClosing() && (nowNanos >= stopAt || peers.size() == 0)) {
            stopAt = NEVER;
            departed = true;
        }
        if (departed && journal.isSettled()) {
            stopped.complete(null);
        }
        deadline = Math.min(deadline, ticks.dueAt(ticks.next()));
        return hasChores() ? Math.min(deadline, choresAt) : deadline;
    }

    /** Guaranteed messages go first, so that an object's PERCEPTION is in an older packet than its movement. */
    private void tick(int turn, Outbox out) {
        if (turn != TickSchedule.MESSAGES) {
            meter.reset();
            world.takeMoved(turn, moved, chargeOwner);
            for (int i = 0; i < moved.size(); i++) {
                editor.touched(moved.get(i));
                persistent.moved(moved.get(i));
            }
        }
        int messaged = sessions.flushQueued(clock.now(), out);
        ticks.done(turn, messaged, fanout.send(moved, out));
        moved.clear();
    }

    private boolean hasChores() {
        boolean busy = world.hasUnsettled();
        for (int i = 0; i < chores.length && !busy; i++) {
            busy = chores[i].isBusy();
        }
        return busy && !peers.isClosing();
    }

    private void runChores() {
        choresAt = clock.now() + CHORES_NANOS;
        meter.reset();
        world.settle(clock.now(), LAST_POSES_PER_CHORES, announcer::rested, chargeOwner);
        for (Chore chore : chores) {
            if (chore.isBusy()) {
                chore.run();
            }
        }
    }
}
