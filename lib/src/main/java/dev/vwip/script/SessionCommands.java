package dev.vwip.script;

import static dev.vwip.script.Param.argument;

import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The commands about background jobs, and about the session itself. */
final class SessionCommands {
    private static final int MAX_SOURCE_DEPTH = 8;
    private static final Param<String> FILE = argument(Kind.FILE);
    private static final Param<Long> JOB = argument(Kind.COUNT).optional();

    static final List<Command> ALL = List.of(
            Command.instant(
                    "jobs", "List the commands that were started with & and still run.", "jobs", SessionCommands::jobs),
            Command.instant(
                    "stop",
                    "Stop background job N, or all of them.",
                    "stop 1",
                    call -> call.find(JOB).ifPresentOrElse(call.session.jobs::stop, call.session.jobs::stopAll),
                    JOB),
            Command.of("source", "Run another script.", "source furniture.vw", SessionCommands::source, FILE)
                    .needingFacilities(),
            Help.COMMAND,
            Command.instant("quit", "End the script, or leave the shell.", "quit", call -> call.session.close()));

    private SessionCommands() {}

    private static CompletableFuture<?> source(Call call) throws IOException {
        var unused = call.facilities();
        if (call.task.sourced >= MAX_SOURCE_DEPTH) {
            throw new BadInputException("scripts may source each other " + MAX_SOURCE_DEPTH + " deep at most");
        }
        Script script = Script.load(call.source().find(call.get(FILE)));
        call.task.catchUp();
        call.task.sourced++;
        return call.task.run(script.statements).whenComplete((done, failure) -> call.task.sourced--);
    }

    private static void jobs(Call call) {
        call.table(
                List.of("JOB", "COMMAND"),
                call.session.jobs.all().stream().map(job -> List.of(String.valueOf(job.number()), job.text())));
    }
}
