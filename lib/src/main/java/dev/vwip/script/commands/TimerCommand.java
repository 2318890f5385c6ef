package dev.vwip.script.commands;

import static dev.vwip.script.syntax.Signature.signature;

import dev.vwip.io.BadInputException;
import dev.vwip.script.ScriptHost;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.runtime.Command;
import dev.vwip.script.syntax.Literals;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.Signature;
import dev.vwip.script.syntax.Statement;
import dev.vwip.script.syntax.ValueType;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** The {@code timer} command. */
final class TimerCommand {
    private static final Param<String> NAME = Param.argument(new ValueType<>("NAME", String.class, TimerCommand::name));

    static final Command COMMAND = Command.of(
            signature(
                            "timer",
                            "Time a command or a block. A load run reports the times under this name.",
                            "timer look examine me",
                            NAME)
                    .with(Signature.Body.REQUIRED)
                    .checking(TimerCommand::check),
            TimerCommand::start);

    private TimerCommand() {}

    private static String name(String text) {
        if (!text.matches("[A-Za-z0-9_-]{1,40}")) {
            throw new BadInputException("'" + text + "' is not a timer's name, which is up to 40 of A-Z a-z 0-9 _ -");
        }
        return text;
    }

    /** A run keeps a histogram for each name, so the script's text must bound their number. */
    private static void check(Statement statement) {
        if (statement.constants(NAME).isEmpty()) {
            throw new BadInputException("a timer's name takes no variables");
        }
    }

    private static CompletableFuture<?> start(Call call) {
        ScriptHost host = call.session.host;
        String name = call.get(NAME);
        long dueNanos = call.task.dueNanos;
        return call.task.runToConfirmation(call.statement.body()).thenAccept(whole -> {
            if (whole) {
                host.timed(name, dueNanos);
                call.report(() -> name + " took " + Literals.duration(Duration.ofNanos(host.nowNanos() - dueNanos)));
            }
        });
    }
}
