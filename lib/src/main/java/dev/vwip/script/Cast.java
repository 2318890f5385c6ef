package dev.vwip.script;

import dev.vwip.diagnostic.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.participant.Participant;
import dev.vwip.wire.Ids;
import dev.vwip.world.Snapshot;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The participants of a session, and the names by which they know objects. */
final class Cast {
    private static final Set<String> LISTENING_COMMANDS = Set.of("expect", "answer");

    /** Whom the next script starts as. */
    volatile Actor current;

    private final ScriptHost host;
    private final List<Actor> actors = new CopyOnWriteArrayList<>();

    Cast(ScriptHost host) {
        this.host = host;
        current = new Actor(host.participant());
        actors.add(current);
    }

    /** A listener costs something at every movement in view, so a crowd's members have one only if they need it. */
    void prepareFor(Script script) {
        if (host.facilities().isPresent()
                || script.all()
                        .anyMatch(s -> LISTENING_COMMANDS.contains(s.command().name()))) {
            actors.forEach(actor -> actor.listen(true));
        }
    }

    void stopListening() {
        actors.forEach(actor -> actor.listen(false));
    }

    List<Actor> all() {
        return actors;
    }

    Optional<Actor> named(String name) {
        return actors.stream().filter(actor -> actor.name().equals(name)).findFirst();
    }

    /** What starts a line about a participant. */
    String label(Actor actor) {
        return actors.size() > 1 ? "[" + actor.name() + "] " : "";
    }

    UUID idOf(Actor actor, String typed) {
        return find(actor, typed)
                .or(() -> ofAnother(typed))
                .orElseThrow(() -> new BadInputException(
                        actor.name() + " sees no object '" + typed + "'" + NearMiss.hint(typed, names(actor))));
    }

    static List<String> names(Actor actor) {
        return actor.participant().objects().stream()
                .map(Texts::name)
                .distinct()
                .toList();
    }

    /** {@code me}, the actor's own object of that name, an id, a name in view, or the start of an id in view. */
    static Optional<UUID> find(Actor actor, String typed) {
        Participant participant = actor.participant();
        return Optional.ofNullable(typed.equals("me") ? participant.avatarId() : actor.own.get(typed))
                .filter(participant::owns)
                .or(() -> Ids.parse(typed))
                .or(() -> only(participant, typed, object -> object.name().equals(typed)))
                .or(() -> only(
                        participant,
                        typed,
                        object -> typed.length() >= 8 && object.id().toString().startsWith(typed)));
    }

    private static Optional<UUID> only(Participant participant, String typed, Predicate<Snapshot> match) {
        List<UUID> ids =
                participant.objects().stream().filter(match).map(Snapshot::id).toList();
        if (ids.size() > 1 && ids.contains(participant.avatarId())) {
            return Optional.of(participant.avatarId());
        }
        if (ids.size() > 1) {
            throw new BadInputException(ids.size() + " objects are called '" + typed + "'; use an id, such as "
                    + ids.stream().limit(3).map(Texts::shortId).collect(Collectors.joining(" or ")));
        }
        return ids.stream().findFirst();
    }

    /** News of what one participant did on the line before may not have reached the next one yet. */
    private Optional<UUID> ofAnother(String typed) {
        return actors.stream()
                .map(actor -> actor.name().equals(typed) ? actor.participant().avatarId() : actor.own.get(typed))
                .filter(Objects::nonNull)
                .findFirst();
    }
}
