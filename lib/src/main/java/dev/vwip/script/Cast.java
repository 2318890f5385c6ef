package dev.vwip.script;

import dev.vwip.diagnostic.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.participant.Participant;
import dev.vwip.wire.Ids;
import dev.vwip.world.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The participants of a session, and the names by which they know objects. */
final class Cast {
    private static final int MAX_PARTICIPANTS = 256;
    private static final Set<String> LISTENING_COMMANDS = Set.of("expect", "answer");

    /** Whom the next script starts as. */
    volatile Actor current;

    final Narrator narrator;

    private final ScriptHost host;
    private final Map<String, CompletableFuture<Actor>> joining = new HashMap<>(0);
    private final List<Actor> actors = new CopyOnWriteArrayList<>();

    private volatile boolean several;

    Cast(ScriptHost host) {
        this.host = host;
        narrator = new Narrator(host, this::label);
        current = new Actor(host.participant(), narrator);
        actors.add(current);
        current.listen(host.prints());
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
        narrator.summarise();
    }

    /** Adds a participant once it has connected. Two jobs that ask for the same name get the same one. */
    CompletableFuture<Actor> admit(String name, Supplier<CompletableFuture<Participant>> connect) {
        joining.values().removeIf(CompletableFuture::isDone);
        if (actors.size() + joining.size() >= MAX_PARTICIPANTS) {
            throw new BadInputException(
                    "a script may have " + MAX_PARTICIPANTS + " participants at most; vwip load runs crowds");
        }
        several = true;
        return joining.computeIfAbsent(
                name,
                key -> connect.get().thenApply(participant -> {
                    Actor actor = new Actor(participant, narrator);
                    actors.add(actor);
                    actor.listen(true);
                    return actor;
                }));
    }

    void remove(Actor actor) {
        if (actors.size() == 1) {
            throw new BadInputException(actor.name() + " is the only participant; 'quit' leaves");
        }
        actors.remove(actor);
        several = actors.size() > 1;
        actor.hasLeft = true;
        actor.listen(false);
        current = current.hasLeft ? actors.get(0) : current;
    }

    List<String> participantNames() {
        return actors.stream().map(Actor::name).toList();
    }

    Optional<Actor> named(String name) {
        return actors.stream().filter(actor -> actor.name().equals(name)).findFirst();
    }

    /** What starts a line about a participant. */
    String label(Actor actor) {
        return several ? "[" + actor.name() + "] " : "";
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
