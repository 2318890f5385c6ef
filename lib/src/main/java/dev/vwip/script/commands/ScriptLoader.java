package dev.vwip.script.commands;

import dev.vwip.io.BadInputException;
import dev.vwip.io.file.InputFile;
import dev.vwip.io.file.TypedText;
import dev.vwip.script.Script;
import dev.vwip.script.syntax.ScriptSource;
import dev.vwip.script.syntax.SourceLine;
import dev.vwip.script.syntax.Statement;
import dev.vwip.script.syntax.StatementParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** Text to statements that are ready to run: parsed against every command, and checked against their schemas. */
public final class ScriptLoader {
    private ScriptLoader() {}

    /** As {@link Script#parse}. */
    public static List<Statement> parse(String text, ScriptSource source, int firstLine) {
        if (text.length() > Script.MAX_LENGTH) {
            throw new SourceLine(source, firstLine)
                    .blame("a script may have " + Script.MAX_LENGTH + " characters at most");
        }
        List<Statement> statements = StatementParser.parse(CommandCatalog.GRAMMAR, text, source, firstLine);
        BranchCommands.checkWeights(statements);
        ScriptChecker.checkSchemas(Statement.withNested(statements).toList());
        return statements;
    }

    /** As {@link Script#load}. */
    public static List<Statement> load(Path file) throws IOException {
        try (InputStream bytes = InputFile.open(file)) {
            StringWriter text = new StringWriter();
            IOUtils.copyLarge(TypedText.reader(bytes), text, 0, Script.MAX_LENGTH + 1L);
            return parse(text.toString(), new ScriptSource(file.toString(), file.resolveSibling("")), 1);
        } catch (CharacterCodingException e) {
            throw new BadInputException(file + ": this is not UTF-8 text; save it as UTF-8", e);
        }
    }
}
