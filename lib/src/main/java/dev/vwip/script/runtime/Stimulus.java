package dev.vwip.script.runtime;

import dev.vwip.participant.Event;
import dev.vwip.participant.Participant;
import dev.vwip.script.render.ObjectText;
import dev.vwip.script.syntax.Literals;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Mxp;
import dev.vwip.world.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An event as a handler sees it.
 *
 * @param id the object that spoke, acted, asked, came, changed or went
 * @param object the same, if it is in view
 * @param isOwn whether the participant may have caused it
 * @param asked the interaction that waits for an answer
 */
public record Stimulus(
        Kind kind,
        UUID id,
        String name,
        @Nullable Snapshot object,
        boolean isOwn,
        String action,
        String text,
        String target,
        Event.@Nullable Interacted asked) {

    /** What {@code on} can wait for, and the variables that it then sets. */
    public enum Kind {
        SAY("from", "id", "at", "text"),
        ACT("from", "id", "at", "text", "action"),
        INTERACT("from", "id", "at", "text", "action", "target"),
        APPEAR("name", "id", "at", "type"),
        CHANGE("name", "id", "at", "type"),
        DISAPPEAR("name", "id", "at", "type");

        @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable list.
        public final List<String> variables;

        Kind(String... variables) {
            this.variables = List.of(variables);
        }

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Optional<Stimulus> of(Participant viewer, Event event) {
        if (event instanceof Event.Appeared seen) {
            return Optional.of(about(viewer, Kind.APPEAR, seen.object()));
        } else if (event instanceof Event.Modified changed) {
            return Optional.of(about(viewer, Kind.CHANGE, changed.object()));
        } else if (event instanceof Event.Disappeared gone) {
            return Optional.of(about(viewer, Kind.DISAPPEAR, gone.object()));
        } else if (event instanceof Event.Acted acted) {
            return Optional.of(action(viewer, acted));
        }
        return event instanceof Event.Interacted asked ? Optional.of(interaction(viewer, asked)) : Optional.empty();
    }

    private static Stimulus about(Participant viewer, Kind kind, Snapshot object) {
        boolean isOwn = viewer.owns(object.id())
                || viewer.find(viewer.avatarId())
                        .filter(avatar -> avatar.ownerId().equals(object.ownerId()))
                        .isPresent();
        return new Stimulus(kind, object.id(), ObjectText.name(object), object, isOwn, "", "", "", null);
    }

    private static Stimulus action(Participant viewer, Event.Acted acted) {
        Mxp.ActionEvent action = acted.action();
        UUID source = action.sourceObjectId();
        return new Stimulus(
                acted.chat().isPresent() ? Kind.SAY : Kind.ACT,
                source,
                ObjectText.name(viewer, source),
                acted.source(),
                viewer.owns(source),
                action.name(),
                ObjectText.payload(action.payload()),
                "",
                null);
    }

    private static Stimulus interaction(Participant viewer, Event.Interacted asked) {
        Interaction what = asked.interaction();
        UUID source = what.sourceObjectId();
        return new Stimulus(
                Kind.INTERACT,
                source,
                ObjectText.name(viewer, source),
                viewer.find(source).orElse(null),
                false,
                what.name(),
                ObjectText.payload(what.payload()),
                ObjectText.name(viewer, what.targetObjectId()),
                asked);
    }

    Map<String, String> variables() {
        Map<String, String> values = new HashMap<>(Map.of(
                "id", id.toString(),
                "name", name,
                "from", name,
                "at", object == null ? "" : Literals.point(object.location()),
                "type", object == null ? "" : object.object().typeName(),
                "action", action,
                "text", text,
                "target", target));
        values.keySet().retainAll(kind.variables);
        return values;
    }
}
