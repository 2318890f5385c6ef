package dev.vwip.load;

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
final class Roster {
    private final Platform platform;
    private final Crowd crowd;
    private final List<Seat> seats;
    private final List<Stage> stages;
    /** By seat, in the order of joining; null for another shard's. */
    private final List<@Nullable Bot> bots = new ArrayList<>();

    private int stage;
    private long stageOffset;
    private int stageFrom;

    Roster(Platform platform, Crowd crowd, Scenario scenario) {
        this.platform = platform;
        this.crowd = crowd;
        this.seats = Seat.of(scenario);
        this.stages = scenario.stages();
    }

    boolean isFull() {
        return bots.size() == seats.size();
    }

    /** Fills the next seat, if it is this shard's. */
    void admit(long due) throws IOException {
        Seat seat = seats.get(bots.size());
        bots.add(crowd.options.shard.takes(seat.number()) ? connect(seat, due) : null);
    }

    private Bot connect(Seat seat, long due) throws IOException {
        SplittableRandom random = new SplittableRandom(crowd.options.seed * Group.MAX_PARTICIPANTS + seat.number());
        boolean light = crowd.staysHome(seat.group());
        SplittableRandom walk = random.split();
        long scriptSeed = random.nextLong();
        Bot bot = light ? new LightBot(crowd, seat, due, walk) : new FullBot(crowd, seat, due, walk, scriptSeed);
        Node node = crowd.options.impairment.around(bot, random.split());
        Runnable close = light ? platform.connectOnly(crowd.address, node) : platform.connect(crowd.address, node);
        crowd.joining.incrementAndGet();
        crowd.open.incrementAndGet();
        crowd.meter().tally.add(Count.PARTICIPANTS, 1);
        var unused = bot.closed().thenRun(close).thenRun(crowd.open::decrementAndGet);
        return bot;
    }

    /** Makes the next join or leave that the stages ask for, if it is due. Returns when it is or was due. */
    long ramp(long now) throws IOException {
        while (stage < stages.size()) {
            int target = (int) Math.round(stages.get(stage).target() * seats.size());
            long length = stages.get(stage).duration().toNanos();
            if (bots.size() != target) {
                double done = (double) (bots.size() - stageFrom) / (target - stageFrom);
                return change(target, crowd.beginsAt + stageOffset + Math.round(length * done), now);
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
