package dev.vwip.script.commands;

import static dev.vwip.io.text.Plural.counted;
import static dev.vwip.script.syntax.Param.argument;
import static dev.vwip.script.syntax.Param.flag;
import static dev.vwip.script.syntax.Param.option;
import static dev.vwip.script.syntax.Signature.signature;

import dev.vwip.bubble.BubbleStatus;
import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.TypedText;
import dev.vwip.participant.JoinOptions;
import dev.vwip.script.Facilities;
import dev.vwip.script.attributes.AttributeOptions;
import dev.vwip.script.render.MapPicture;
import dev.vwip.script.render.ObjectText;
import dev.vwip.script.render.TextTable;
import dev.vwip.script.runtime.ActorRegistry;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.runtime.Command;
import dev.vwip.script.runtime.Futures;
import dev.vwip.script.runtime.ScriptActor;
import dev.vwip.script.runtime.Task;
import dev.vwip.script.syntax.Literals;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.Signature;
import dev.vwip.script.syntax.Statement;
import dev.vwip.script.syntax.ValueType;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The commands by which a script has several participants. */
final class ParticipantCommands {
    private static final Param<String> WHO = argument(ValueType.PARTICIPANT);
    private static final Param<Boolean> PLAIN = flag("--plain", "speak bare MXP 0.5");
    private static final Param<String> SECRET_FILE =
            option("--secret-file", ValueType.FILE, "read the password from this file's first line");
    private static final Param<String> SECRET_ENV =
            option("--secret-env", ValueType.text("NAME"), "read it from this environment variable");
    private static final Param<Boolean> ASK_SECRET = flag("--ask-secret", "ask for it");

    static final List<Command> ALL = List.of(
            Command.of(
                    signature(
                                    "as",
                                    "Run a command or a block as another participant, or go on as that one. A new name joins first.",
                                    "as bob say \"hi\"",
                                    WHO)
                            .with(Signature.Body.OPTIONAL)
                            .needingFacilities(),
                    ParticipantCommands::as),
            Command.of(
                    signature(
                                    "join",
                                    "Connect another participant, with its own socket, view and avatar.",
                                    "join bob --at 5,0,0",
                                    WHO,
                                    PLAIN,
                                    SECRET_FILE,
                                    SECRET_ENV,
                                    ASK_SECRET,
                                    AttributeOptions.SCHEMA)
                            .and(AttributeOptions.OPTIONS)
                            .checking(ParticipantCommands::checkJoin)
                            .needingFacilities(),
                    ParticipantCommands::join),
            Command.of(
                    signature(
                                    "leave",
                                    "Disconnect a participant; its objects and jobs go with it.",
                                    "leave bob",
                                    WHO.optional())
                            .needingFacilities(),
                    ParticipantCommands::leave),
            Command.instant(
                    signature(
                            "participants",
                            "List the bubble's participants or, in a remote bubble, the avatars in view.",
                            "participants"),
                    ParticipantCommands::list));

    private ParticipantCommands() {}

    private static void checkJoin(Statement statement) {
        AttributeOptions.checkNew(statement);
        if (Stream.of(SECRET_FILE, SECRET_ENV, ASK_SECRET).anyMatch(statement::has)) {
            statement.requireOneOf(SECRET_FILE, SECRET_ENV, ASK_SECRET);
        }
    }

    private static CompletableFuture<?> as(Call call) {
        String name = call.get(WHO);
        return call.session
                .actors
                .named(name)
                .map(CompletableFuture::completedFuture)
                .orElseGet(() -> connect(call, name, JoinOptions.as(name), Optional.empty()))
                .thenCompose(actor -> actAs(call, actor));
    }

    private static CompletableFuture<Void> actAs(Call call, ScriptActor actor) {
        Task task = call.task;
        if (call.statement.body().isEmpty()) {
            task.become(actor);
            return Futures.DONE;
        }
        return task.runAs(actor, call.statement.body());
    }

    private static CompletableFuture<?> join(Call call) throws IOException {
        String name = call.get(WHO);
        if (call.session.actors.named(name).isPresent()) {
            throw new BadInputException(name + " has already joined");
        }
        JoinOptions options = JoinOptions.as(name).avatar(AttributeOptions.ofNew(call));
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

    private static CompletableFuture<ScriptActor> connect(
            Call call, String name, JoinOptions options, Optional<String> secret) {
        ActorRegistry actors = call.session.actors;
        Facilities facilities = call.facilities();
        CompletableFuture<ScriptActor> joined =
                actors.admit(name, () -> call.request(facilities.join(options, secret)));
        return call.task.await(joined).thenApply(actor -> {
            call.print(name + " joined, and sees "
                    + counted(actor.participant().objects().size() - 1L, "object"));
            return actor;
        });
    }

    private static CompletableFuture<?> leave(Call call) {
        ActorRegistry actors = call.session.actors;
        String name = call.find(WHO.optional()).orElse(call.actor().name());
        ScriptActor actor = actors.named(name)
                .orElseThrow(() -> new BadInputException("'" + name + "' is not one of this script's participants"
                        + NearMiss.hint(name, actors.participantNames())));
        actors.remove(actor);
        if (call.actor().hasLeft) {
            call.task.actor = actors.current;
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
                                        .map(ParticipantCommands::row)
                                        .sorted(TextTable.BY_FIRST_CELL)),
                        () -> call.table(
                                List.of("NAME", "ID", "AT"),
                                MapPicture.nearestFirst(call.participant()).stream()
                                        .filter(ObjectText::isAvatar)
                                        .map(avatar -> List.of(
                                                ObjectText.name(avatar),
                                                ObjectText.shortId(avatar.ownerId()),
                                                Literals.point(avatar.location())))
                                        .sorted(TextTable.BY_FIRST_CELL)));
    }

    private static List<String> row(BubbleStatus.Member member) {
        return List.of(
                member.identifier(),
                ObjectText.shortId(member.id()),
                member.address().getHostString() + ":" + member.address().getPort(),
                String.valueOf(member.objects()),
                Literals.duration(member.roundTrip()),
                BubbleCommands.dialect(member.extended()));
    }
}
