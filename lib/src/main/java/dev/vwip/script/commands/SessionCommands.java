package dev.vwip.script.commands;

import static dev.vwip.script.syntax.Param.argument;
import static dev.vwip.script.syntax.Signature.signature;

import dev.vwip.script.runtime.Call;
import dev.vwip.script.runtime.Command;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.ValueType;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The commands about background jobs, and about the session itself. */
final class SessionCommands {
    private static final Param<String> FILE = argument(ValueType.FILE);
    private static final Param<Long> JOB = argument(ValueType.COUNT).optional();

    static final List<Command> ALL = List.of(
            Command.instant(
                    signature("jobs", "List the commands that were started with & and still run.", "jobs"),
                    SessionCommands::jobs),
            Command.instant(
                    signature("stop", "Stop background job N, or all of them.", "stop 1", JOB),
                    call -> call.find(JOB).ifPresentOrElse(call.session.jobs::stop, call.session.jobs::stopAll)),
            Command.of(
                    signature("source", "Run another script.", "source furniture.vw", FILE)
                            .needingFacilities(),
                    SessionCommands::source),
            HelpCommand.COMMAND,
            Command.of(
                    signature("quit", "End the script, or leave the shell.", "quit"),
                    call -> call.task.settle().thenRun(call.session::close)));

    private SessionCommands() {}

    private static CompletableFuture<?> source(Call call) throws IOException {
        var unused = call.facilities();
        return call.task.runSourced(ScriptLoader.load(call.source().find(call.get(FILE))));
    }

    private static void jobs(Call call) {
        call.table(
                List.of("JOB", "COMMAND"),
                call.session.jobs.all().stream().map(job -> List.of(String.valueOf(job.number()), job.text())));
    }
}
