package dev.vwip.script;

import dev.vwip.io.BadInputException;
import dev.vwip.io.InputFile;
import dev.vwip.io.TypedText;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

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
     * @throws BadInputException for the first mistake, with its file and line
     */
    public static Script parse(String text, String sourceName, int firstLine, Path baseDir) {
        Source source = new Source(sourceName, baseDir);
        if (text.length() > MAX_LENGTH) {
            throw new Place(source, firstLine).blame("a script may have " + MAX_LENGTH + " characters at most");
        }
        Script script = new Script(Parser.parse(text, source, firstLine));
        Preflight.checkSchemas(script.all().toList());
        return script;
    }

    /** Reads and parses a file of UTF-8, or of UTF-16 with a byte-order mark. */
    public static Script load(Path file) throws IOException {
        try (InputStream bytes = InputFile.open(file);
                Reader in = TypedText.reader(bytes)) {
            StringBuilder text = new StringBuilder();
            char[] chunk = new char[8192];
            for (int n = in.read(chunk); n >= 0 && text.length() <= MAX_LENGTH; n = in.read(chunk)) {
                text.append(chunk, 0, n);
            }
            return parse(text.toString(), file.toString(), 1, file.resolveSibling(""));
        } catch (CharacterCodingException e) {
            throw new BadInputException(file + ": this is not UTF-8 text; save it as UTF-8", e);
        }
    }

    /** Throws {@link BadInputException} if the script reads a variable that is neither given nor set by it. */
    public void requireVariables(Set<String> given) {
        Preflight.checkVariables(all().toList(), given);
    }

    /** Throws {@link BadInputException} if the script has a command that needs {@link Facilities}, such as {@code as}. */
    public void requireNoFacilities() {
        all().filter(statement -> statement.command().needsFacilities())
                .findFirst()
                .ifPresent(statement -> {
                    throw statement.place().blame(statement.command().unavailable());
                });
    }

    /**
     * Runs the script in a session of its own. Its background jobs end with it, and the failure of one fails it.
     *
     * @return fails with a {@link BadInputException} that names file and line; cancelling it stops the script
     */
    public CompletableFuture<Void> run(ScriptHost host) {
        CompletableFuture<Void> result = new CompletableFuture<>();
        ScriptSession session = new ScriptSession(host, result::completeExceptionally);
        Futures.forward(session.run(this), result);
        var unused = result.whenComplete((done, failure) -> session.close());
        return result;
    }

    Stream<Statement> all() {
        return statements.stream().flatMap(Statement::withNested);
    }
}
