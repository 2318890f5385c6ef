package dev.vwip.cli.bubble.terminal;

import dev.vwip.script.Suggestion;
import dev.vwip.script.commands.Typing;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jline.reader.Candidate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;

/** Sets JLine up for the shell's language. */
final class LineEditor {
    /** No command takes a secret, but somebody will try. */
    private static final Pattern TYPED_SECRET =
            Pattern.compile("(?i)--(secret|password|pass)[\\s=]|://[^\\s/@]*:[^\\s/@]*[^\\s/@\\d][^\\s/@]*@");

    private LineEditor() {}

    /** Without event expansion, {@code !} and backslashes stay as they were typed. */
    static LineReader create(Terminal terminal, Palette palette, Function<String, List<Suggestion>> suggest) {
        return LineReaderBuilder.builder()
                .appName("vwip")
                .terminal(terminal)
                .parser(new Words())
                .highlighter((reader, buffer) -> palette.typed(buffer))
                .completer((reader, line, candidates) -> suggest.apply(lastLine(line.line(), line.cursor())).stream()
                        .map(LineEditor::candidate)
                        .forEach(candidates::add))
                .history(new DefaultHistory() {
                    @Override
                    public void add(Instant time, String line) {
                        if (!TYPED_SECRET.matcher(line).find()) {
                            super.add(time, line);
                        }
                    }
                })
                .variable(LineReader.HISTORY_FILE, historyFile().orElse(null))
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.INSERT_TAB, false)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .option(LineReader.Option.AUTO_REMOVE_SLASH, false)
                .build();
    }

    /** Empty if it cannot be kept, which is no reason not to start. */
    private static Optional<Path> historyFile() {
        Map<String, String> environment = System.getenv();
        String state = environment.getOrDefault("XDG_STATE_HOME", "");
        Path folder = state.isEmpty()
                ? Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".local", "state", "vwip")
                : Path.of(state, "vwip");
        try {
            File made = Files.createDirectories(folder).toFile();
            var unused = made.setReadable(false, false)
                    && made.setReadable(true)
                    && made.setExecutable(false, false)
                    && made.setExecutable(true);
            return Optional.of(folder.resolve("history"))
                    .filter(file -> Files.isWritable(Files.exists(file) ? file : folder));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static Candidate candidate(Suggestion suggestion) {
        String text = suggestion.text();
        String shown = text.matches("[^\"]*/.+") ? text.substring(text.lastIndexOf('/', text.length() - 2) + 1) : text;
        return new Candidate(
                text,
                shown,
                null,
                suggestion.description().isEmpty() ? null : suggestion.description(),
                null,
                null,
                suggestion.whole());
    }

    private static String lastLine(String buffer, int cursor) {
        return buffer.substring(buffer.lastIndexOf('\n', cursor - 1) + 1, cursor);
    }

    /** Finds the word at the cursor, and keeps a line open until its blocks are closed. It removes nothing. */
    private static final class Words implements Parser {
        @Override
        public ParsedLine parse(String buffer, int cursor, ParseContext context) {
            if (context == ParseContext.ACCEPT_LINE
                    && buffer.lines().mapToInt(Typing::blocksOpened).sum() > 0) {
                throw new EOFError(-1, -1, "a block is open", "}");
            }
            String line = lastLine(buffer, Math.min(cursor, buffer.length()));
            String word = Typing.spans(line).stream()
                    .filter(span -> span.end() == line.length())
                    .map(span -> line.substring(span.start()))
                    .reduce("", (first, second) -> second);
            return new Line(buffer, cursor, word);
        }

        @Override
        public boolean isEscapeChar(char c) {
            return false;
        }
    }

    /** Suggestions come with their quotes, so a word is matched and replaced as it was typed. */
    private record Line(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
