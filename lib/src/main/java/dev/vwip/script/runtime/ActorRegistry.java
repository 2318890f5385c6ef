package dev.vwip.script.runtime;

import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.participant.Participant;
import dev.vwip.script.ScriptHost;
import dev.vwip.script.Tone;
import dev.vwip.script.render.EventPrinter;
import dev.vwip.script.render.ObjectText;
import dev.vwip.script.syntax.Statement;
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
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The participants of a session, and the names by which they know objects. */
public final class ActorRegistry {
    private static final int MAX_PARTICIPANTS = 256;
    private static final Set<String> LISTENING_COMMANDS = Set.of("expect", "answer", "on");

    /** Whom the next script starts as. */
    public volatile ScriptActor current;

    public final EventPrinter events;

    private final ScriptHost host;
    private final Map<String, CompletableFuture<ScriptActor>> joining = new HashMap<>(0);
    private final List<ScriptActor> actors = new CopyOnWriteArrayList<>();

    private volatile boolean several;

    ActorRegistry(ScriptHost host, BiConsumer<Tone, String> output) {
        this.host = host;
        events = new EventPrinter(host, output, this::label);
        current = new ScriptActor(host.participant(), events);
        actors.add(current);
        current.listen(host.prints());
    }

    /** A listener costs something at every movement in view, so a crowd's members have one only if they need it. */
    void prepareFor(List<Statement> statements) {
        if (host.facilities().isPresent()
                || Statement.withNested(statements)
                        .anyMatch(s -> LISTENING_COMMANDS.contains(s.command().name()))) {
            actors.forEach(actor -> actor.listen(true));
        }
    }

    void requireConnected() {
        actors.forEach(ScriptActor::requireConnected);
    }

    void stopListening() {
        actors.forEach(actor -> actor.listen(false));
        events.summarise();
    }

    /** Adds a participant once it has connected. Two jobs that ask for the same name get the same one. */
    public CompletableFuture<ScriptActor> admit(String name, Supplier<CompletableFuture<Participant>> connect) {
        joining.values().removeIf(CompletableFuture::isDone);
        if (actors.size() + joining.size() >= MAX_PARTICIPANTS) {
            throw new BadInputException(
                    "a script may have " + MAX_PARTICIPANTS + " participants at most; vwip load runs crowds");
        }
        several = true;
        return joining.computeIfAbsent(
                name,
                key -> connect.get().thenApply(participant -> {
                    ScriptActor actor = new ScriptActor(participant, events);
                    actors.add(actor);
                    actor.listen(true);
                    return actor;
                }));
    }

    public void remove(ScriptActor actor) {
        if (actors.size() == 1) {
            throw new BadInputException(actor.name() + " is the only participant; 'quit' leaves");
        }
        actors.remove(actor);
        several = actors.size() > 1;
        actor.hasLeft = true;
        actor.listen(false);
        current = current.hasLeft ? actors.get(0) : current;
    }

    public List<String> participantNames() {
        return actors.stream().map(ScriptActor::name).toList();
    }

    public Optional<ScriptActor> named(String name) {
        return actors.stream().filter(actor -> actor.name().equals(name)).findFirst();
    }

    /** What starts a line about a participant. */
    String label(Participant participant) {
        return several ? "[" + participant.identifier() + "] " : "";
    }

    UUID idOf(ScriptActor actor, String typed) {
        return find(actor, typed)
                .or(() -> ofAnother(typed))
                .orElseThrow(() -> new BadInputException(
                        actor.name() + " sees no object '" + typed + "'" + NearMiss.hint(typed, names(actor))));
    }

    public static List<String> names(ScriptActor actor) {
        return actor.participant().objects().stream()
                .map(ObjectText::name)
                .distinct()
                .toList();
    }

    /** {@code me}, the actor's own object of that name, an id, a name in view, or the start of an id in view. */
    public static Optional<UUID> find(ScriptActor actor, String typed) {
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
                    + ids.stream().limit(3).map(ObjectText::shortId).collect(Collectors.joining(" or ")));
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
