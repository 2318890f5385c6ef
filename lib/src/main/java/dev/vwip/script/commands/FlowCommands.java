package dev.vwip.script.commands;

import static dev.vwip.script.syntax.Param.argument;
import static dev.vwip.script.syntax.Param.option;
import static dev.vwip.script.syntax.Signature.signature;

import dev.vwip.io.BadInputException;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.runtime.Command;
import dev.vwip.script.runtime.Jobs;
import dev.vwip.script.runtime.RepeatLoop;
import dev.vwip.script.runtime.Task;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.Signature;
import dev.vwip.script.syntax.ValueType;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/** The commands that steer a script. */
final class FlowCommands {
    private static final Duration SHORTEST_PERIOD = Duration.ofMillis(1);

    private static final Param<String> VARIABLE = argument(ValueType.VARIABLE);
    private static final Param<String> EQUALS = argument(new ValueType<>("=", String.class, FlowCommands::equalsSign));
    private static final Param<String> VALUE = argument(ValueType.text("VALUE"));
    private static final Param<String> TEXT =
            argument(ValueType.TEXT).optional().repeated();
    private static final Param<Long> NUMBER = argument(ValueType.COUNT);
    private static final Param<Long> ANY_NUMBER = NUMBER.optional();
    private static final Param<Duration> PERIOD = argument(ValueType.TIME);
    private static final Param<Duration> TIME = PERIOD.optional();
    private static final Param<Long> TIMES = option("--times", ValueType.COUNT, "stop after this many rounds");
    private static final Param<Duration> FOR = option("--for", ValueType.TIME, "start no round after this long");
    private static final Param<String> COUNTER =
            option("--counter", ValueType.VARIABLE, "the variable that counts rounds from 1; i by default");
    private static final Param<String> WITH = option("--with", ValueType.TEXT, "what the message must contain");

    static final List<Command> ALL = List.of(
            Command.instant(
                    signature("let", "Set a variable.", "let x = $(random(-10, 10))", VARIABLE, EQUALS, VALUE),
                    call -> call.assign(call.get(VARIABLE), call.get(VALUE))),
            Command.instant(
                    signature("seed", "Start the random values again from a seed.", "seed 42", NUMBER),
                    call -> call.session.random = new SplittableRandom(call.get(NUMBER))),
            Command.instant(
                    signature("echo", "Print text.", "echo \"I am $me\"", TEXT), call -> call.print(call.text(TEXT))),
            Command.of(
                    signature("wait", "Wait for a time or, with none, for the background jobs.", "wait 200ms", TIME),
                    FlowCommands::pause),
            Command.of(
                    signature(
                                    "repeat",
                                    "Run a command or a block N times, or until stopped.",
                                    "repeat 3 inject box$i --at $i,0,0",
                                    ANY_NUMBER,
                                    FOR,
                                    COUNTER)
                            .with(Signature.Body.REQUIRED),
                    call -> rounds(call, call.find(ANY_NUMBER), Duration.ZERO)),
            Command.of(
                    signature(
                                    "every",
                                    "Run a command or a block now, and again at a steady rate.",
                                    "every 2s --times 5 say \"tick $i\"",
                                    PERIOD,
                                    TIMES,
                                    FOR,
                                    COUNTER)
                            .with(Signature.Body.REQUIRED)
                            .checking(statement -> statement.constants(PERIOD).forEach(FlowCommands::period)),
                    call -> rounds(call, call.find(TIMES), period(call.get(PERIOD)))),
            Command.of(
                    signature("try", "Run a command or a block, and go on if it fails.", "try eject crate")
                            .with(Signature.Body.REQUIRED),
                    FlowCommands::attempt),
            Command.of(
                    signature(
                                    "fails",
                                    "Run a command or a block that must fail.",
                                    "fails --with unauthorized as bob eject crate",
                                    WITH)
                            .with(Signature.Body.REQUIRED),
                    FlowCommands::fails),
            ExpectCommand.COMMAND,
            TimerCommand.COMMAND);

    private FlowCommands() {}

    private static String equalsSign(String text) {
        if (!text.equals("=")) {
            throw new BadInputException("write let VARIABLE = VALUE");
        }
        return text;
    }

    private static Duration period(Duration period) {
        if (period.compareTo(SHORTEST_PERIOD) < 0) {
            throw new BadInputException("every needs a time of 1ms or more");
        }
        return period;
    }

    private static CompletableFuture<?> pause(Call call) {
        Task task = call.task;
        Optional<Duration> time = call.find(TIME);
        if (time.isPresent()) {
            return task.sleepUntil(task.dueNanos + time.get().toNanos());
        }
        CompletableFuture<?>[] others = call.session.jobs.all().stream()
                .filter(job -> !task.isJob() || !job.isHandler())
                .map(Jobs.Job::done)
                .filter(job -> job != task.outcome)
                .toArray(CompletableFuture<?>[]::new);
        return task.await(CompletableFuture.allOf(others).exceptionally(reportedByTheJob -> null));
    }

    private static CompletableFuture<?> rounds(Call call, Optional<Long> count, Duration period) {
        return new RepeatLoop(
                        call, call.find(COUNTER).orElse("i"), count.orElse(Long.MAX_VALUE), period, call.find(FOR))
                .start();
    }

    private static CompletableFuture<?> attempt(Call call) {
        return call.task
                .runGuarded(call.statement.body(), false)
                .thenAccept(failure -> failure.ifPresent(reason -> call.print("failed: " + reason)));
    }

    private static CompletableFuture<?> fails(Call call) {
        String wanted = call.find(WITH).orElse("");
        return call.task.runGuarded(call.statement.body(), true).thenAccept(failure -> {
            String reason = failure.orElseThrow(() -> new BadInputException("expected a failure, but there was none"));
            if (!reason.contains(wanted)) {
                throw new BadInputException("expected a failure with '" + wanted + "', but it was: " + reason);
            }
            call.print("failed as expected: " + reason);
        });
    }
}
