package dev.vwip.script;

import dev.vwip.io.Printable;
import dev.vwip.schema.Type;
import dev.vwip.script.Typing.Suggestion;
import dev.vwip.table.Table;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what may come next on a line, from the commands' parameters and from what is live. */
final class Suggester {
    private final ScriptSession session;
    private final String typed;
    private Actor actor;

    Suggester(ScriptSession session, String typed) {
        this.session = session;
        this.typed = typed;
        actor = session.cast.current;
    }

    /** Candidates for the word after these; not all start with what was typed. */
    Stream<Suggestion> after(List<Word> words) {
        if (typed.startsWith("$")) {
            return Stream.concat(session.variables.keySet().stream(), Stream.of("me"))
                    .map(name -> new Suggestion("$" + name, "", true));
        }
        while (!words.isEmpty()) {
            Optional<Command> command = Commands.named(words);
            if (command.isEmpty()) {
                return words.size() > 1
                        ? Stream.empty()
                        : secondWords(words.get(0).keyword());
            }
            Binding binding = new Binding(command.get(), words);
            if (binding.rest().isEmpty()) {
                return within(binding);
            }
            actor = given(binding, Kind.PARTICIPANT)
                    .flatMap(session.cast::named)
                    .orElse(actor);
            words = binding.rest();
        }
        return commands();
    }

    private static Stream<Suggestion> commands() {
        return plain(Commands.firstWords().stream());
    }

    private static Stream<Suggestion> secondWords(String first) {
        return plain(
                Commands.family(first).stream().map(command -> command.name().replaceFirst(".* ", "")));
    }

    private Stream<Suggestion> within(Binding binding) {
        Optional<Param<?>> next = binding.next();
        if (next.isPresent() && (next.get().isOption() || !typed.startsWith("-"))) {
            return values(next.get(), binding);
        }
        if (binding.command.body() != Command.Body.NONE && !typed.startsWith("-")) {
            return commands();
        }
        return binding.command.options().stream()
                .filter(option ->
                        option.repeats() || binding.bound.stream().noneMatch(bound -> option.equals(bound.param())))
                .map(option -> new Suggestion(option.name(), option.help(), true));
    }

    private Stream<Suggestion> values(Param<?> param, Binding binding) {
        Kind<?> kind = param.kind();
        if (kind.equals(Kind.PROPERTY) || kind.equals(Condition.KIND)) {
            return table(binding).stream().flatMap(this::settings);
        }
        return kind.equals(Kind.FILE) ? files() : plain(names(kind, binding));
    }

    private Stream<String> names(Kind<?> kind, Binding binding) {
        if (kind.equals(Kind.OBJECT)) {
            return Stream.concat(Cast.names(actor).stream(), Stream.of("me"));
        } else if (kind.equals(Kind.PARTICIPANT)) {
            return session.cast.participantNames().stream();
        } else if (kind.equals(Kind.COMPONENT)) {
            return object(binding).stream().flatMap(object -> Description.names(object).stream());
        } else if (kind.equals(Kind.PROPERTY_NAME)) {
            return table(binding).stream().flatMap(table -> table.propertyNames().stream());
        } else if (kind.equals(Kind.BUBBLE)) {
            return session.host.facilities().flatMap(Facilities::localBubble).stream()
                    .flatMap(bubble -> BubbleCommands.neighbours(bubble).stream())
                    .map(BubbleInfo::name);
        } else if (kind.equals(Kind.COMMAND)) {
            return Stream.concat(Commands.firstWords().stream(), Stream.of("syntax"));
        }
        return kind.equals(Watch.CHOICE) ? Watch.WORDS.stream() : Stream.empty();
    }

    private static Stream<Suggestion> plain(Stream<String> names) {
        return names.filter(Suggester::isSafe).map(name -> new Suggestion(quoted(name), "", true));
    }

    /** A peer chooses its objects' names, so one that would steer the terminal is not offered. */
    private static boolean isSafe(String name) {
        return Printable.escape(name).equals(name);
    }

    private static String quoted(String word) {
        return word.matches("(?!--)[\\p{L}\\d_./~:+-]+") ? word : "\"" + word.replaceAll("[\"\\\\$]", "\\\\$0") + "\"";
    }

    private static Optional<String> given(Binding binding, Kind<?> kind) {
        return binding.bound.stream()
                .filter(bound -> bound.param() != null && bound.param().kind().equals(kind))
                .findFirst()
                .flatMap(bound -> bound.word().literal());
    }

    private Optional<Snapshot> object(Binding binding) {
        return given(binding, Kind.OBJECT)
                .flatMap(name -> Cast.find(actor, name))
                .flatMap(actor.participant()::find);
    }

    /** The schema that the line names, or else that of the object that it names. */
    private Optional<Table> table(Binding binding) {
        return binding.bound.stream()
                .filter(bound -> Looks.SCHEMA.equals(bound.param()))
                .findFirst()
                .flatMap(bound -> bound.word().literal())
                .map(new Source("", Path.of(""))::table)
                .or(() -> object(binding).map(Snapshot::table));
    }

    /** Property names up to the {@code =}, and after it the values of a type that has only a few. */
    private Stream<Suggestion> settings(Table table) {
        return table.schema().root().allProperties().stream()
                .filter(property -> isSafe(property.name()))
                .flatMap(property -> typed.contains("=")
                        ? choices(property.type())
                                .filter(Suggester::isSafe)
                                .map(value -> new Suggestion(property.name() + "=" + quoted(value), "", true))
                        : Stream.of(new Suggestion(
                                property.name() + "=",
                                Printable.escape(property.type().toString()),
                                false)));
    }

    private static Stream<String> choices(Type type) {
        if (type instanceof Type.Enumeration enumeration) {
            return enumeration.values().stream();
        }
        return type == Type.Plain.BOOL ? Stream.of("true", "false") : Stream.empty();
    }

    /** A folder's closing quote is left out, so that the path can go on. */
    private Stream<Suggestion> files() {
        String start = typed.startsWith("\"") ? typed.substring(1) : typed;
        String folder = start.substring(0, start.lastIndexOf('/') + 1);
        try (Stream<Path> entries = Files.list(Source.path(folder))) {
            return entries
                    .filter(entry -> !entry.getFileName().toString().startsWith(".") || start.startsWith(folder + "."))
                    .filter(entry -> isSafe(entry.toString()))
                    .map(entry -> Files.isDirectory(entry)
                            ? new Suggestion(
                                    quoted(folder + entry.getFileName() + "/").replaceFirst("\"$", ""), "", false)
                            : new Suggestion(quoted(folder + entry.getFileName()), "", true))
                    .toList()
                    .stream();
        } catch (IOException | UncheckedIOException e) {
            return Stream.empty();
        }
    }
}
