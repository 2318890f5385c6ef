package dev.vwip.cli.capture;

import dev.vwip.capture.MessageFilter;
import dev.vwip.capture.MessageFilter.Moment;
import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.text.Durations;
import dev.vwip.wire.MessageType;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/** The options of {@code capture decode} that choose messages. */
final class FilterOptions {
    static final String NONE_CHOSEN = "no message in it passes the filters";

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            split = ",",
            description = "Show only this type, such as MOVEMENT_EVENT. Its first words are enough: join stands for"
                    + " the request and the response. May be repeated.")
    private List<String> types = new ArrayList<>();

    @Option(names = "--except", paramLabel = "TYPE", split = ",", description = "Leave this type out. May be repeated.")
    private List<String> exceptions = new ArrayList<>();

    @Option(
            names = "--peer",
            paramLabel = "PEER",
            description = "Show only what this peer sends or receives: HOST:PORT, an address, a port, or the name"
                    + " that it joined with. May be repeated.")
    private Set<String> peers = new HashSet<>();

    @Option(
            names = "--object",
            paramLabel = "OBJECT",
            description = "Show only messages that mention this object: a name, an id or an index. May be repeated.")
    private Set<String> objects = new HashSet<>();

    @Option(
            names = "--since",
            paramLabel = "TIME",
            converter = MomentText.class,
            description = "Show only messages from this time on: 1.5s or 200ms after the first packet, or"
                    + " 2026-01-31T12:00:00Z.")
    private @Nullable Moment since;

    @Option(
            names = "--until",
            paramLabel = "TIME",
            converter = MomentText.class,
            description = "Show only messages before this time.")
    private @Nullable Moment until;

    MessageFilter filter(CommandLine command) {
        Set<MessageType> shown = named(types, command);
        if (!exceptions.isEmpty()) {
            shown = shown.isEmpty() ? EnumSet.allOf(MessageType.class) : shown;
            shown.removeAll(named(exceptions, command));
            if (shown.isEmpty()) {
                throw new ParameterException(command, "--except leaves no type to show");
            }
        }
        return new MessageFilter(shown, peers, objects, Optional.ofNullable(since), Optional.ofNullable(until));
    }

    private static Set<MessageType> named(List<String> words, CommandLine command) {
        Set<MessageType> types = EnumSet.noneOf(MessageType.class);
        for (String word : words) {
            String start = word.strip().toUpperCase(Locale.ROOT).replace('-', '_') + "_";
            List<MessageType> matching = Arrays.stream(MessageType.values())
                    .filter(type -> (type.name() + "_").startsWith(start))
                    .toList();
            if (matching.isEmpty()) {
                List<String> known = Arrays.stream(MessageType.values())
                        .flatMap(type -> Arrays.stream(
                                new String[] {type.name(), type.name().replaceFirst("_[A-Z]+$", "")}))
                        .toList();
                throw new ParameterException(
                        command, "no message is called '" + word + "'" + NearMiss.hint(word, known));
            }
            types.addAll(matching);
        }
        return types;
    }

    static final class MomentText implements ITypeConverter<Moment> {
        /** A device with no clock stamps its first packets 1970, and later ones with the date. */
        private static final int MOST_YEARS = 200;

        /** A bare number is seconds, as the listing prints them. */
        @Override
        public Moment convert(String text) {
            try {
                return text.contains(":")
                        ? new Moment.At(OffsetDateTime.parse(text).toInstant())
                        : new Moment.Elapsed(Durations.parse(text.matches("[\\d.]+") ? text + "s" : text, MOST_YEARS));
            } catch (DateTimeParseException | IllegalArgumentException e) {
                throw new TypeConversionException("'" + text + "' is not a time such as 1.5s or 2026-01-31T12:00:00Z");
            }
        }
    }
}
