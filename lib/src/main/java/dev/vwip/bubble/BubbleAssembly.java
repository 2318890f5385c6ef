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
import dev.vwip.bubble.peer.MemoryBudget;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.bubble.peer.SchemaRegistry;
import dev.vwip.bubble.requests.FloodControl;
import dev.vwip.bubble.requests.InteractionRelay;
import dev.vwip.bubble.requests.Leavers;
import dev.vwip.bubble.requests.ObjectRequests;
import dev.vwip.bubble.requests.PeerRouter;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Vec3;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the stages of one bubble, wires them together, and fills them from the storage. Only {@link Bubble} sees it. */
final class BubbleAssembly {
    final BubbleClock clock = new BubbleClock();
    final Counters counters = new Counters();
    final PeerRegistry peers;
    final Sessions sessions;
    final SchemaRegistry schemas;
    final World<Peer> world;
    final Ghosts ghosts;
    final Departures departures;
    final Links links;
    final BubbleLoop loop;
    final Bans bans;
    final Moderator moderator;
    private final Admission admission;
    private final PersistentObjects persistent;

    BubbleAssembly(BubbleConfig config) {
        BubbleLimits limits = config.limits;
        MemoryBudget memory = MemoryBudget.ofHeap(config.heapBytes);
        int capacity = Math.min(limits.connections(), memory.connections());

        FanoutMeter meter = new FanoutMeter(clock, config.fanoutBytesPerSecond);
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

        Announcer announcer = new Announcer(clock, this::observer, counters);
        world = new World<>(config.awareness, Math.max(config.awareness, config.range), memory.views(), announcer);
        MovementFanout fanout = new MovementFanout(world, sessions, counters, clock);
        TickSchedule ticks = new TickSchedule(world, sessions, peers, clock);

        WorldEditor editor = new WorldEditor(world, announcer, clock);
        Journal journal = new Journal(config.storage, peers.held(), memory.deferred(), clock, counters, config.log);
        persistent = new PersistentObjects(world, editor, peers, journal, clock);
        StoredHandovers stored = new StoredHandovers(persistent, journal);
        bans = new Bans(journal, clock);
        moderator = new Moderator(bans, peers, clock, config.logAt(Level.INFO));
        ObjectChecks checks = new ObjectChecks(world, limits, memory);

        ghosts = new Ghosts(world, editor, clock, limits.objects(), checks);
        Attachments attachments = new Attachments(world, editor, meter, clock);
        Corrections corrections = new Corrections(peers, clock, counters);
        SpeedLimit speed = new SpeedLimit(config.maxSpeed, peers, attachments, clock);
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
        Consumer<WorldObject<Peer>> chargeOwner = flood::chargeOwner;
        Leavers leavers = new Leavers(meter);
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
                leavers,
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

        Chore[] chores = {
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
        loop = new BubbleLoop(
                clock,
                counters,
                peers,
                sessions,
                world,
                editor,
                announcer,
                fanout,
                ticks,
                meter,
                journal,
                persistent,
                leavers,
                chargeOwner,
                chores);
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
}
