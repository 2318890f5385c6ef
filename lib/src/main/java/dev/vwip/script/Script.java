package dev.vwip.script;

import dev.vwip.script.commands.ScriptChecker;
import dev.vwip.script.commands.ScriptLoader;
import dev.vwip.script.runtime.Futures;
import dev.vwip.script.syntax.ScriptSource;
import dev.vwip.script.syntax.Statement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Commands of the shell's language, parsed and checked. It is immutable, and any number of hosts may run it at once. */
public final class Script {
    /** The longest script, in characters. */
    public static final int MAX_LENGTH = 1 << 20;

    final List<Statement> statements;

    private Script(List<Statement> statements) {
        this.statements = statements;
    }

    /**
     * Parses a script, and loads the schemas that it names.
     *
     * @param sourceName how messages name the text; if empty, they name neither file nor line
     * @param firstLine the number of the text's first line in that source
     * @param baseDir where a relative path is looked for before the working directory
     * @throws dev.vwip.io.BadInputException for the first mistake, with its file and line
     */
    public static Script parse(String text, String sourceName, int firstLine, Path baseDir) {
        return new Script(ScriptLoader.parse(text, new ScriptSource(sourceName, baseDir), firstLine));
    }

    /** Reads and parses a file of UTF-8, or of UTF-16 with a byte-order mark. */
    public static Script load(Path file) throws IOException {
        return new Script(ScriptLoader.load(file));
    }

    /** Throws {@link dev.vwip.io.BadInputException} if the script reads a variable that is neither given nor set by it. */
    public void requireVariables(Set<String> given) {
        ScriptChecker.checkVariables(Statement.withNested(statements).toList(), given);
    }

    /** Throws {@link dev.vwip.io.BadInputException} if the script has a command that needs {@link Facilities}, such as {@code as}. */
    public void requireNoFacilities() {
        Statement.withNested(statements)
                .filter(statement -> statement.command().needsFacilities())
                .findFirst()
                .ifPresent(statement -> {
                    throw statement.line().blame(statement.command().unavailable());
                });
    }

    /**
     * Runs the script in a session of its own. Its background jobs end with it, and the failure of one fails it.
     * So does a message that is not delivered, or a participant that ends without a connection.
     *
     * @return fails with a {@link dev.vwip.io.BadInputException} that names file and line; cancelling it stops the script
     */
    public CompletableFuture<Void> run(ScriptHost host) {
        CompletableFuture<Void> result = new CompletableFuture<>();
        ScriptSession session = new ScriptSession(host, result::completeExceptionally);
        Futures.forward(session.feed(this).thenCompose(ran -> session.finish()), result);
        var unused = result.whenComplete((done, failure) -> session.close());
        return result;
    }

    /** The names of its {@code timer} commands. */
    public Set<String> timers() {
        return Statement.withNested(statements)
                .filter(statement -> statement.command().name().equals("timer"))
                .flatMap(statement -> statement.arguments().get(0).word().literal().stream())
                .collect(Collectors.toUnmodifiableSet());
    }

    /** The names of the variables that it reads. */
    public Set<String> variables() {
        return Statement.withNested(statements)
                .flatMap(ScriptChecker::variablesRead)
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Its commands, one on each line, with no comments. */
    @Override
    public String toString() {
        return Statement.withNested(statements).map(Statement::text).collect(Collectors.joining("\n"));
    }
}
