package dev.vwip.script.render;

import static dev.vwip.io.text.Plural.counted;

import dev.vwip.io.BadInputException;
import dev.vwip.script.syntax.ValueType;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which events are printed.
 *
 * @param objects the names of the objects whose events are; empty for all
 * @param observers the participants whose events are; empty for all
 * @param limit lines a second of each topic
 */
public record EventFilter(Set<Topic> topics, Set<String> objects, Set<String> observers, long limit) {
    /** A kind of event. */
    enum Topic {
        APPEAR("appearance"),
        CHANGE("change"),
        MOVE("movement"),
        DISAPPEAR("disappearance"),
        SAY("chat line"),
        ACT("action"),
        INTERACT("interaction"),
        HANDOVER("handover"),
        CONNECTION("connection event");

        final String noun;

        Topic(String noun) {
            this.noun = noun;
        }

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What one word of a {@code watch} command stands for. */
    public record Choice(Set<Topic> topics) {}

    static final EventFilter DEFAULT =
            new EventFilter(EnumSet.complementOf(EnumSet.of(Topic.MOVE)), Set.of(), Set.of(), 10);
    public static final List<String> WORDS = Stream.concat(
                    Stream.of(Topic.values()).map(Topic::word), Stream.of("default", "all", "off"))
            .toList();
    public static final ValueType<Choice> CHOICE = new ValueType<>("KIND", Choice.class, EventFilter::choice);

    private static Choice choice(String word) {
        if (!WORDS.contains(word)) {
            throw new BadInputException("'" + word + "' is not one of " + String.join(", ", WORDS));
        }
        return new Choice(
                switch (word) {
                    case "all" -> EnumSet.allOf(Topic.class);
                    case "default" -> DEFAULT.topics;
                    case "off" -> Set.of();
                    default -> Set.of(Topic.valueOf(word.toUpperCase(Locale.ROOT)));
                });
    }

    /** Naming kinds starts the filter afresh; options alone adjust it. */
    public EventFilter changed(
            List<Choice> choices, List<String> names, List<String> participants, Optional<Long> lines) {
        Set<Topic> chosen = EnumSet.noneOf(Topic.class);
        choices.forEach(choice -> chosen.addAll(choice.topics()));
        return new EventFilter(
                choices.isEmpty() ? topics : chosen,
                choices.isEmpty() && names.isEmpty() ? objects : new TreeSet<>(names),
                choices.isEmpty() && participants.isEmpty() ? observers : new TreeSet<>(participants),
                lines.orElse(limit));
    }

    boolean passes(Topic topic, String object, String observer) {
        return topics.contains(topic)
                && (objects.isEmpty() || objects.contains(object))
                && (observers.isEmpty() || observers.contains(observer));
    }

    public String describe() {
        return topics.isEmpty()
                ? "watching nothing"
                : "watching " + topics.stream().map(Topic::word).collect(Collectors.joining(", "))
                        + (objects.isEmpty() ? "" : " of " + String.join(", ", objects))
                        + (observers.isEmpty() ? "" : " as " + String.join(", ", observers)) + "; up to "
                        + counted(limit, "line") + " a second of each";
    }
}
