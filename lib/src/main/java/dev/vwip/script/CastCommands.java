package dev.vwip.script;

import static dev.vwip.io.Plural.counted;
import static dev.vwip.script.Param.argument;
import static dev.vwip.script.Param.flag;
import static dev.vwip.script.Param.option;

import dev.vwip.bubble.BubbleStatus;
import dev.vwip.diagnostic.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.io.TypedText;
import dev.vwip.participant.JoinOptions;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The commands by which a script has several participants. */
final class CastCommands {
    private static final Param<String> WHO = argument(Kind.PARTICIPANT);
    private static final Param<Boolean> PLAIN = flag("--plain", "speak bare MXP 0.5");
    private static final Param<String> SECRET_FILE =
            option("--secret-file", Kind.FILE, "read the password from this file's first line");
    private static final Param<String> SECRET_ENV =
            option("--secret-env", Kind.text("NAME"), "read it from this environment variable");
    private static final Param<Boolean> ASK_SECRET = flag("--ask-secret", "ask for it");

    static final List<Command> ALL = List.of(
            Command.of(
                            "as",
                            "Run a command or a block as another participant, or go on as that one. A new name joins first.",
                            "as bob say \"hi\"",
                            CastCommands::as,
                            WHO)
                    .with(Command.Body.OPTIONAL)
                    .needingFacilities(),
            Command.of(
                            "join",
                            "Connect another participant, with its own socket, view and avatar.",
                            "join bob --at 5,0,0",
                            CastCommands::join,
                            WHO,
                            PLAIN,
                            SECRET_FILE,
                            SECRET_ENV,
                            ASK_SECRET,
                            Looks.SCHEMA)
                    .and(Looks.OPTIONS)
                    .checking(CastCommands::checkJoin)
                    .needingFacilities(),
            Command.of(
                            "leave",
                            "Disconnect a participant; its objects and jobs go with it.",
                            "leave bob",
                            CastCommands::leave,
                            WHO.optional())
                    .needingFacilities(),
            Command.instant(
                    "participants",
                    "List the bubble's participants or, in a remote bubble, the avatars in view.",
                    "participants",
                    CastCommands::list));

    private CastCommands() {}

    private static void checkJoin(Statement statement) {
        Looks.checkNew(statement);
        if (Stream.of(SECRET_FILE, SECRET_ENV, ASK_SECRET).anyMatch(statement::has)) {
            statement.requireOneOf(SECRET_FILE, SECRET_ENV, ASK_SECRET);
        }
    }

    private static CompletableFuture<?> as(Call call) {
        String name = call.get(WHO);
        return call.session
                .cast
                .named(name)
                .map(CompletableFuture::completedFuture)
                .orElseGet(() -> connect(call, name, JoinOptions.as(name), Optional.empty()))
                .thenCompose(actor -> actAs(call, actor));
    }

    private static CompletableFuture<Void> actAs(Call call, Actor actor) {
        Task task = call.task;
        if (call.statement.body().isEmpty()) {
            task.become(actor);
            return Futures.DONE;
        }
        Actor outer = task.actor;
        task.borrowed++;
        task.become(actor);
        return call.runBody().whenComplete((done, failure) -> {
            task.become(outer.hasLeft ? call.session.cast.current : outer);
            task.borrowed--;
        });
    }

    private static CompletableFuture<?> join(Call call) throws IOException {
        String name = call.get(WHO);
        if (call.session.cast.named(name).isPresent()) {
            throw new BadInputException(name + " has already joined");
        }
        JoinOptions options = JoinOptions.as(name).avatar(Looks.ofNew(call));
        if (call.has(PLAIN)) {
            options.plain(true);
        }
        return call.has(ASK_SECRET)
                ? call.task
                        .await(call.facilities().screen().askSecret(name))
                        .thenCompose(secret -> connect(call, name, options, Optional.of(secret)))
                : connect(call, name, options, secret(call));
    }

    private static Optional<String> secret(Call call) throws IOException {
        if (call.has(SECRET_FILE)) {
            return Optional.of(TypedText.firstLine(call.source().find(call.get(SECRET_FILE))));
        }
        return call.find(SECRET_ENV)
                .map(variable -> Optional.ofNullable(System.getenv(variable))
                        .orElseThrow(() -> new BadInputException("the environment has no variable " + variable)));
    }

    private static CompletableFuture<Actor> connect(
            Call call, String name, JoinOptions options, Optional<String> secret) {
        Cast cast = call.session.cast;
        Facilities facilities = call.facilities();
        CompletableFuture<Actor> joined = cast.admit(name, () -> call.request(facilities.join(options, secret)));
        return call.task.await(joined).thenApply(actor -> {
            call.print(name + " joined, and sees "
                    + counted(actor.participant().objects().size() - 1L, "object"));
            return actor;
        });
    }

    private static CompletableFuture<?> leave(Call call) {
        Cast cast = call.session.cast;
        String name = call.find(WHO.optional()).orElse(call.actor().name());
        Actor actor = cast.named(name)
                .orElseThrow(() -> new BadInputException("'" + name + "' is not one of this script's participants"
                        + NearMiss.hint(name, cast.participantNames())));
        cast.remove(actor);
        if (call.actor().hasLeft) {
            call.task.actor = cast.current;
        }
        call.session.jobs.stopThoseOf(actor);
        return call.task.await(actor.participant().leave()).thenRun(() -> call.print(name + " left"));
    }

    private static void list(Call call) {
        BubbleCommands.localBubble(call)
                .ifPresentOrElse(
                        bubble -> call.table(
                                List.of("NAME", "ID", "ADDRESS", "OBJECTS", "ROUND TRIP", "SPEAKS"),
                                bubble.status().participants().stream()
                                        .map(CastCommands::row)
                                        .sorted(Texts.BY_FIRST_CELL)),
                        () -> call.table(
                                List.of("NAME", "ID", "AT"),
                                call.participant().objects().stream()
                                        .filter(Description::isAvatar)
                                        .map(avatar -> List.of(
                                                Texts.name(avatar),
                                                Texts.shortId(avatar.ownerId()),
                                                Texts.point(avatar.location())))
                                        .sorted(Texts.BY_FIRST_CELL)));
    }

    private static List<String> row(BubbleStatus.Member member) {
        return List.of(
                member.identifier(),
                Texts.shortId(member.id()),
                member.address().getHostString() + ":" + member.address().getPort(),
                String.valueOf(member.objects()),
                Texts.duration(member.roundTrip()),
                Texts.speech(member.extended()));
    }
}
