package dev.vwip.load.bots;

import dev.vwip.load.Impairment;
import dev.vwip.load.Platform;
import dev.vwip.load.Scenario;
import dev.vwip.load.Stage;
import dev.vwip.load.measure.Count;
import dev.vwip.load.scenario.GroupMember;
import dev.vwip.transport.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Brings a shard's participants into the bubble and out again. The run's own thread uses it. */
final class BotLauncher {
    /** No scenario has more participants, so runs with different seeds share no walk. */
    private static final long SEEDS_A_RUN = 1_000_000;

    private final Platform platform;
    private final BotSettings settings;
    private final RunState run;
    private final List<GroupMember> members;
    private final List<Stage> stages;
    /** In the order of joining; null for one that was not connected. */
    private final List<@Nullable Bot> bots = new ArrayList<>();

    private int stage;
    private long stageOffset;
    private int stageFrom;

    BotLauncher(Platform platform, RunState run, Scenario scenario) {
        this.platform = platform;
        this.settings = run.settings;
        this.run = run;
        this.members = GroupMember.of(scenario);
        this.stages = scenario.stages();
    }

    boolean isFull() {
        return bots.size() == members.size();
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
                run.loop().tally.add(Count.PARTICIPANTS, 1);
                run.loop().tally.failed(reason, 1);
            }
        }
    }

    private Bot connect(GroupMember member, long due) throws IOException {
        SplittableRandom random = new SplittableRandom(settings.seed() * SEEDS_A_RUN + member.number());
        boolean light = run.staysHome(member.group());
        SplittableRandom walk = random.split();
        long scriptSeed = random.nextLong();
        Bot bot = light ? new LightBot(run, member, due, walk) : new FullBot(run, member, due, walk, scriptSeed);
        Node node = settings.impairment().equals(Impairment.NONE)
                ? bot
                : new ImpairedNode(bot, settings.impairment(), random.split());
        Runnable close =
                light ? platform.connectOnly(settings.address(), node) : platform.connect(settings.address(), node);
        run.joining.incrementAndGet();
        run.open.incrementAndGet();
        run.loop().tally.add(Count.PARTICIPANTS, 1);
        var unused = bot.closed().thenRun(close).thenRun(run.open::decrementAndGet);
        return bot;
    }

    /** Makes the next join or leave that the stages ask for, if it is due. Returns when it is or was due. */
    long ramp(long now) throws IOException {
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
    }
}
