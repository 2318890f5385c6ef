package dev.vwip.script.commands;

import static dev.vwip.script.syntax.Literals.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Printable;
import dev.vwip.schema.Group;
import dev.vwip.schema.Type;
import dev.vwip.script.Facilities;
import dev.vwip.script.Suggestion;
import dev.vwip.script.attributes.AttributeOptions;
import dev.vwip.script.attributes.Condition;
import dev.vwip.script.attributes.ValuePaths;
import dev.vwip.script.render.EventFilter;
import dev.vwip.script.render.ObjectText;
import dev.vwip.script.runtime.ActorRegistry;
import dev.vwip.script.runtime.Interpreter;
import dev.vwip.script.runtime.ScriptActor;
import dev.vwip.script.runtime.Stimulus;
import dev.vwip.script.syntax.ArgumentBinder;
import dev.vwip.script.syntax.Lexer;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.ScriptSource;
import dev.vwip.script.syntax.Signature;
import dev.vwip.script.syntax.StatementParser;
import dev.vwip.script.syntax.ValueType;
import dev.vwip.script.syntax.Word;
import dev.vwip.table.Table;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds what may come next on a line, from the commands' parameters and from what is live. */
public final class Suggester {
    private final Interpreter session;
    private final String typed;
    private ScriptActor actor;

    private Suggester(Interpreter session, String typed) {
        this.session = session;
        this.typed = typed;
        actor = session.actors.current;
    }

    /** As {@link dev.vwip.script.ScriptSession#suggest}. */
    public static List<Suggestion> suggest(Interpreter session, String line) {
        List<Word> words = Lexer.splitUnfinished(line);
        boolean within = !words.isEmpty() && words.get(words.size() - 1).end() == line.length();
        String typed = within ? line.substring(words.get(words.size() - 1).start()) : "";
        try {
            return new Suggester(session, typed)
                    .after(within ? words.subList(0, words.size() - 1) : words)
                    .filter(suggestion -> suggestion.text().startsWith(typed)
                            || suggestion.text().startsWith("\"" + typed))
                    .distinct()
                    .toList();
        } catch (BadInputException e) {
            return List.of();
        }
    }

    /** Candidates for the word after these; not all start with what was typed. */
    private Stream<Suggestion> after(List<Word> words) {
        if (typed.startsWith("$")) {
            return Stream.concat(session.variables.keySet().stream(), Stream.of("me"))
                    .map(name -> new Suggestion("$" + name, "", true));
        }
        words = StatementParser.startsElse(words) ? words.subList(2, words.size()) : words;
        while (!words.isEmpty()) {
            Optional<Signature> command = CommandCatalog.GRAMMAR.named(words);
            if (command.isEmpty()) {
                return words.size() > 1
                        ? Stream.empty()
                        : secondWords(words.get(0).keyword());
            }
            if (words.size() == 1 && command.get().name().equals("if")) {
                return secondWords("if").filter(word -> !word.text().equals("if"));
            }
            ArgumentBinder binder = new ArgumentBinder(command.get(), words);
            if (binder.rest().isEmpty()) {
                return within(binder);
            }
            actor = given(binder, ValueType.PARTICIPANT)
                    .flatMap(session.actors::named)
                    .orElse(actor);
            words = binder.rest();
        }
        return commands();
    }

    private static Stream<Suggestion> commands() {
        return plain(CommandCatalog.GRAMMAR.firstWords().stream());
    }

    private static Stream<Suggestion> secondWords(String first) {
        return plain(CommandCatalog.GRAMMAR.family(first).stream()
                .map(command -> command.name().replaceFirst(".* ", "")));
    }

    private Stream<Suggestion> within(ArgumentBinder binder) {
        Optional<Param<?>> next = binder.next();
        if (next.isPresent() && (next.get().isOption() || !typed.startsWith("-"))) {
            return values(next.get(), binder);
        }
        if (binder.command.body() != Signature.Body.NONE && !typed.startsWith("-")) {
            return commands();
        }
        return binder.command.options().stream()
                .filter(option ->
                        option.repeats() || binder.bound.stream().noneMatch(bound -> option.equals(bound.param())))
                .map(option -> new Suggestion(option.name(), option.help(), true));
    }

    private Stream<Suggestion> values(Param<?> param, ArgumentBinder binder) {
        ValueType<?> kind = param.kind();
        if (kind.equals(ValueType.PROPERTY) || kind.equals(Condition.KIND)) {
            return table(binder).stream()
                    .flatMap(table -> settings(
                            "",
                            table.schema().root(),
                            object(binder).<JsonNode>map(Snapshot::state).orElse(MissingNode.getInstance())));
        }
        return kind.equals(ValueType.FILE) ? files() : plain(names(kind, binder));
    }

    private Stream<String> names(ValueType<?> kind, ArgumentBinder binder) {
        if (kind.equals(ValueType.OBJECT)) {
            return Stream.concat(ActorRegistry.names(actor).stream(), Stream.of("me"));
        } else if (kind.equals(ValueType.PARTICIPANT)) {
            return session.actors.participantNames().stream();
        } else if (kind.equals(ValueType.COMPONENT)) {
            return object(binder).stream().flatMap(object -> ValuePaths.names(object).stream());
        } else if (kind.equals(ValueType.PROPERTY_NAME)) {
            return table(binder).stream().flatMap(table -> table.propertyNames().stream());
        } else if (kind.equals(ValueType.BUBBLE)) {
            return session.host.facilities().flatMap(Facilities::localBubble).stream()
                    .flatMap(bubble -> BubbleCommands.neighbours(bubble).stream())
                    .map(BubbleInfo::name);
        } else if (kind.equals(OnCommand.EVENT)) {
            return Stream.of(Stimulus.Kind.values()).map(Stimulus.Kind::word);
        } else if (kind.equals(ValueType.COMMAND)) {
            return Stream.concat(CommandCatalog.GRAMMAR.firstWords().stream(), Stream.of("syntax"));
        }
        return kind.equals(EventFilter.CHOICE) ? EventFilter.WORDS.stream() : Stream.empty();
    }

    private static Stream<Suggestion> plain(Stream<String> names) {
        return names.filter(Suggester::isSafe).map(name -> new Suggestion(quoted(name), "", true));
    }

    /** A peer chooses its objects' names, so one that would steer the terminal is not offered. */
    private static boolean isSafe(String name) {
        return Printable.escape(name).equals(name);
    }

    private static Optional<String> given(ArgumentBinder binder, ValueType<?> kind) {
        return binder.bound.stream()
                .filter(bound -> bound.param() != null && bound.param().kind().equals(kind))
                .findFirst()
                .flatMap(bound -> bound.word().literal());
    }

    private Optional<Snapshot> object(ArgumentBinder binder) {
        return given(binder, ValueType.OBJECT)
                .flatMap(name -> ActorRegistry.find(actor, name))
                .flatMap(actor.participant()::find);
    }

    /** The schema that the line names, or else that of the object that it names. */
    private Optional<Table> table(ArgumentBinder binder) {
        return binder.bound.stream()
                .filter(bound -> AttributeOptions.SCHEMA.equals(bound.param()))
                .findFirst()
                .flatMap(bound -> bound.word().literal())
                .map(new ScriptSource("", Path.of(""))::table)
                .or(() -> object(binder).map(Snapshot::table));
    }

    private Stream<Suggestion> settings(String parent, Group properties, JsonNode values) {
        return properties.allProperties().stream()
                .flatMap(property -> settings(parent + property.name(), property.type(), values.path(property.name())));
    }

    /** A path up to its next dot or the {@code =}, and after that the values of a type that has only a few. */
    private Stream<Suggestion> settings(String path, Type type, JsonNode value) {
        if (!isSafe(path) || path.chars().anyMatch(c -> Character.isSpaceChar(c) || c == '=' || c == '$')) {
            return Stream.empty();
        } else if (typed.startsWith(path + ".")) {
            return parts(path + ".", type, value);
        } else if (typed.startsWith(path + "=")) {
            return choices(type)
                    .filter(Suggester::isSafe)
                    .map(choice -> new Suggestion(path + "=" + quoted(choice), "", true));
        }
        return Stream.of("=", ".")
                .limit(ObjectText.hasParts(type) ? 2 : 1)
                .map(mark -> new Suggestion(path + mark, Printable.escape(type.toString()), false));
    }

    /** The index after a list's last adds an element. */
    private Stream<Suggestion> parts(String parent, Type type, JsonNode value) {
        if (type instanceof Type.Struct struct) {
            return settings(parent, struct.root(), value);
        } else if (type instanceof Type.ListOf list) {
            return IntStream.rangeClosed(0, value.size())
                    .boxed()
                    .flatMap(index -> settings(parent + index, list.element(), value.path(index)));
        } else if (type instanceof Type.MapOf map) {
            return value.propertyStream()
                    .flatMap(entry ->
                            settings(parent + ObjectText.step(entry.getKey()), map.element(), entry.getValue()));
        }
        return Stream.empty();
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
        try (Stream<Path> entries = Files.list(ScriptSource.path(folder))) {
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
