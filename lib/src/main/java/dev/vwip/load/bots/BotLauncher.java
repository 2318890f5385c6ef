package dev.vwip.load.bots;

import dev.vwip.io.BadInputException;
import dev.vwip.load.Impairment;
import dev.vwip.load.Platform;
import dev.vwip.load.Scenario;
import dev.vwip.load.Stage;
import dev.vwip.load.gateway.GatewayBridge;
import dev.vwip.load.gateway.Passenger;
import dev.vwip.load.measure.Count;
import dev.vwip.load.scenario.GroupMember;
import dev.vwip.load.scenario.VisitSchedule;
import dev.vwip.transport.Node;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Brings a shard's participants into the bubble and out again. The run's own thread uses it. */
final class BotLauncher {
    /** No scenario has more participants, so runs with different seeds share no walk. */
    private static final long SEEDS_A_RUN = 1_000_000;

    /** A visitor who is due this close to the end may be missed by a generator that is well. */
    private static final long LAST_MOMENT_NANOS = 1_000_000_000;

    private record Visitor(Bot bot, long departure) {}

    private final Platform platform;
    private final BotSettings settings;
    private final RunState run;
    private final List<GroupMember> members;
    private final List<Stage> stages;
    /** In the order of joining; null for one that was not connected. */
    private final List<@Nullable Bot> bots = new ArrayList<>();

    private final VisitSchedule schedule;
    private final PriorityQueue<Visitor> visitors = new PriorityQueue<>(Comparator.comparingLong(Visitor::departure));

    private int stage;
    private long stageOffset;
    private int stageFrom;

    BotLauncher(Platform platform, RunState run, Scenario scenario) {
        this.platform = platform;
        this.settings = run.settings;
        this.run = run;
        this.members = GroupMember.of(scenario);
        this.stages = scenario.stages();
        schedule = new VisitSchedule(scenario, settings.seed());
    }

    boolean isFull() {
        return bots.size() == members.size();
    }

    /** Whether somebody has got in by the way that the next member takes. */
    boolean isNextWayKnown() {
        return run.entrance(members.get(bots.size()).group()).anyJoined;
    }

    /** Connects the next member, if it is this shard's. */
    void admit(long due) throws IOException {
        GroupMember member = members.get(bots.size());
        bots.add(settings.isInShard(member) ? connect(member, due) : null);
    }

    /** Counts the members that are still to come as failed, without trying them. */
    void abandon(String reason) {
        for (GroupMember member : members.subList(bots.size(), members.size())) {
            bots.add(null);
            if (settings.isInShard(member)) {
                turnAway(member, reason);
            }
        }
    }

    private void turnAway(GroupMember member, String reason) {
        run.loop(member.group()).tally.add(Count.PARTICIPANTS, 1);
        run.loop(member.group()).tally.failed(reason, 1);
    }

    /** Null where its own numbers make a value that is refused, which reading the scenario could not tell. */
    private @Nullable Bot connect(GroupMember member, long due) throws IOException {
        Entrance entrance = run.entrance(member.group());
        SplittableRandom random = new SplittableRandom(settings.seed() * SEEDS_A_RUN + member.number());
        boolean light = entrance.staysHome(member.group());
        SplittableRandom walk = random.split();
        long scriptSeed = random.nextLong();
        Bot bot;
        try {
            bot = light ? new LightBot(run, member, due, walk) : new FullBot(run, member, due, walk, scriptSeed);
        } catch (IllegalArgumentException | BadInputException e) {
            turnAway(member, member.group().name() + " cannot join: " + e.getMessage());
            return null;
        }
        Node node = entrance.gateway != null && bot instanceof Passenger passenger
                ? new GatewayBridge(
                        entrance.gateway,
                        passenger,
                        impaired(bot, new Impairment(0, settings.impairment().delay(), Duration.ZERO), random),
                        entrance.address,
                        run.random)
                : impaired(bot, settings.impairment(), random);
        Runnable close =
                light ? platform.connectOnly(entrance.address, node) : platform.connect(entrance.address, node);
        run.joining.incrementAndGet();
        run.open.add(bot);
        run.loop(member.group()).tally.add(Count.PARTICIPANTS, 1);
        var unused = bot.closed().thenRun(close).thenRun(() -> run.open.remove(bot));
        return bot;
    }

    /** TCP neither loses nor reorders, so a gateway's user meets only the delay. */
    private static Node impaired(Bot bot, Impairment path, SplittableRandom random) {
        return path.equals(Impairment.NONE) ? bot : new ImpairedNode(bot, path, random.split());
    }

    /** Makes the next joins and leaves, if they are due. Returns when one is or was due. */
    long advance(long now) throws IOException {
        return Math.min(ramp(now), Math.min(arrive(now), depart(now)));
    }

    private long arrive(long now) throws IOException {
        long turn = schedule.nextTurn().orElse(Node.NEVER);
        long due = turn < run.endsAt - run.beginsAt ? run.beginsAt + turn : Node.NEVER;
        VisitSchedule.Visit visit = due <= now ? schedule.take().orElse(null) : null;
        Bot bot = visit != null && settings.isInShard(visit.member()) ? connect(visit.member(), due) : null;
        if (visit != null && bot != null) {
            visitors.add(new Visitor(bot, run.beginsAt + visit.departure()));
        }
        return due;
    }

    private long depart(long now) {
        while (!visitors.isEmpty() && visitors.element().departure <= now) {
            visitors.remove().bot.dismiss();
        }
        return visitors.isEmpty() ? Node.NEVER : visitors.element().departure;
    }

    /** Counts the visitors that were due in time, and that the generator never got to. */
    void abandonVisitors() {
        while (schedule.nextTurn().orElse(Node.NEVER) < run.endsAt - run.beginsAt - LAST_MOMENT_NANOS) {
            schedule.take()
                    .map(VisitSchedule.Visit::member)
                    .filter(settings::isInShard)
                    .ifPresent(member -> turnAway(member, "not tried, since the generator fell behind the arrivals"));
        }
    }

    private long ramp(long now) throws IOException {
        while (stage < stages.size()) {
            int target = (int) Math.round(stages.get(stage).target() * members.size());
            long length = stages.get(stage).duration().toNanos();
            if (bots.size() != target) {
                double done = (double) (bots.size() - stageFrom) / (target - stageFrom);
                return change(target, run.beginsAt + stageOffset + Math.round(length * done), now);
            }
            stage++;
            stageOffset += length;
            stageFrom = target;
        }
        return Node.NEVER;
    }

    private long change(int target, long due, long now) throws IOException {
        if (due <= now && bots.size() < target) {
            admit(due);
        } else if (due <= now) {
            Optional.ofNullable(bots.remove(bots.size() - 1)).ifPresent(Bot::dismiss);
        }
        return due;
    }

    void each(Consumer<Bot> action) {
        bots.stream().filter(Objects::nonNull).forEach(action);
        visitors.forEach(visitor -> action.accept(visitor.bot));
    }
}
