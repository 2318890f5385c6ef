package dev.vwip.load.bots;

import dev.vwip.io.BadInputException;
import dev.vwip.load.measure.Count;
import dev.vwip.load.scenario.GroupMember;
import dev.vwip.participant.Participant;
import dev.vwip.participant.RefusedException;
import dev.vwip.script.CommandSite;
import dev.vwip.script.Script;
import dev.vwip.script.ScriptHost;
import dev.vwip.transport.Node;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs a group's script for one participant, inside its {@link FullBot}'s polls. */
final class BotScriptHost implements ScriptHost {

    /** More than a participant lets be on their way. Only a bubble that does not echo makes it so many. */
    private static final int MAX_UNECHOED = 1 << 14;

    private static final int MAX_TIMERS = 32;

    private record Job(long due, long order, Runnable task) {}

    private record Action(String command, UUID source, long due) {}

    /** The actions that the bubble has yet to echo, oldest first. */
    private final ArrayDeque<Action> actions = new ArrayDeque<>(1);

    private final FullBot bot;
    private final GroupMember member;
    private final long seed;
    private final PriorityQueue<Job> jobs =
            new PriorityQueue<>(2, Comparator.comparingLong(Job::due).thenComparingLong(Job::order));
    private long order;
    private @Nullable CompletableFuture<Void> running;
    private boolean stopped;
    private int unansweredInteractions;

    BotScriptHost(FullBot bot, GroupMember member, long seed) {
        this.bot = bot;
        this.member = member;
        this.seed = seed;
    }

    void start(Script script, long due) {
        schedule(due, () -> {
            if (!stopped) {
                running = script.run(this);
                var unused = running.whenComplete((done, failure) -> bot.failed(stopped ? null : failure));
            }
        });
    }

    /** Ends the script. Its last turn lets its handlers turn down the interactions that they have not got to. */
    void stop() {
        stopped = true;
        if (running != null && running.cancel(false)) {
            runDue(Node.NEVER);
        }
    }

    boolean awaitsInteraction() {
        return unansweredInteractions > 0;
    }

    boolean isRunning() {
        return running != null && !running.isDone();
    }

    /** Runs what is due before {@code end}. What that adds waits for the next call, so that a busy loop yields. */
    void runDue(long end) {
        long before = order;
        while (nextDue(end) <= bot.now() && jobs.element().order < before) {
            Job job = jobs.remove();
            if (!stopped) {
                bot.tally().lagged(bot.now() - job.due);
            }
            job.task.run();
        }
    }

    long nextDue(long end) {
        return jobs.isEmpty() || jobs.element().due >= end ? Node.NEVER : jobs.element().due;
    }

    @Override
    public Participant participant() {
        return bot.participant;
    }

    @Override
    public long nowNanos() {
        return bot.now();
    }

    /** Without facilities, a script is continued only by its own participant, and so on this thread. */
    @Override
    public void execute(Runnable task) {
        schedule(bot.now(), task);
    }

    /** A time that is past is the script's own backlog, behind a slow answer, and no lag of the generator's. */
    @Override
    public void schedule(long dueNanos, Runnable task) {
        jobs.add(new Job(Math.max(dueNanos, bot.now()), order++, task));
    }

    @Override
    public long seed() {
        return seed;
    }

    @Override
    public Map<String, String> variables() {
        return member.variables();
    }

    @Override
    public void requested(CommandSite site, long dueNanos, CompletableFuture<?> done) {
        int interactions = site.command().equals("interact") ? 1 : 0;
        unansweredInteractions += interactions;
        var unused = done.whenComplete((answer, failure) -> {
            unansweredInteractions -= interactions;
            if (failure == null) {
                bot.answered(site.command().split(" ", 2)[0], dueNanos, null);
            } else if (interactions == 0 || !isCutOff(failure)) {
                failed(site, failure);
            }
        });
    }

    /** After the end, the target's own script has stopped, or the target has left with its shard. */
    private boolean isCutOff(Throwable failure) {
        return bot.now() >= bot.run.endsAt && Bot.cause(failure) instanceof RefusedException;
    }

    /** Silence is a failure even inside {@code fails}, which a dead bubble would otherwise pass. */
    private void failed(CommandSite site, Throwable failure) {
        Throwable cause = Bot.cause(failure);
        if (site.mustFail() && !(cause instanceof IOException)) {
            bot.tally().add(Count.EXPECTED_REFUSALS, 1);
        } else {
            bot.tally()
                    .failed(
                            (site.file().isEmpty() ? "" : site.file() + ":" + site.line() + ": ") + cause.getMessage(),
                            1);
        }
    }

    @Override
    public void timed(String name, long dueNanos) {
        boolean room;
        synchronized (bot.run.timers) {
            room = bot.run.timers.contains(name) || (bot.run.timers.size() < MAX_TIMERS && bot.run.timers.add(name));
        }
        if (room) {
            bot.tally().timed(name, bot.now() - dueNanos);
        } else {
            bot.tally().failed("a run has at most " + MAX_TIMERS + " timers", 1);
        }
    }

    @Override
    public void acted(String command, UUID sourceObjectId, long dueNanos) {
        if (actions.size() == MAX_UNECHOED) {
            actions.remove();
        }
        actions.add(new Action(command, sourceObjectId, dueNanos));
    }

    /** An action that fails has no echo to be timed by. */
    @Override
    public void sent(CommandSite site, CompletableFuture<?> confirmed) {
        Action action = actions.peekLast();
        var unused = confirmed.whenComplete((done, failure) -> {
            if (failure != null) {
                failed(site, failure);
                if (action != null && action.command.equals(site.command())) {
                    actions.remove(action);
                }
            }
        });
    }

    /** An action's response time runs until its echo. */
    void heard(UUID source) {
        for (Iterator<Action> each = actions.iterator(); each.hasNext(); ) {
            Action action = each.next();
            if (action.source.equals(source)) {
                each.remove();
                bot.answered(action.command, action.due, null);
                return;
            }
        }
    }

    /** The echoes that were on their way will not come. */
    void disconnected() {
        actions.clear();
    }

    @Override
    public boolean keepsHandlers() {
        return true;
    }

    @Override
    public void handlerFailed(BadInputException failure) {
        bot.failed(failure);
    }

    @Override
    public boolean survivesFailedRequests() {
        return true;
    }

    @Override
    public void moving(UUID objectId, Vec3 location, long dueNanos) {
        bot.tally().add(Count.MOVEMENTS, 1);
        bot.trails.moving(objectId, location, dueNanos);
    }
}
