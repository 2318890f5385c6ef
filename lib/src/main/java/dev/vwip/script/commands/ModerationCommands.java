package dev.vwip.script.commands;

import static dev.vwip.script.syntax.Param.argument;
import static dev.vwip.script.syntax.Param.option;
import static dev.vwip.script.syntax.Signature.signature;

import dev.vwip.bubble.moderation.Sanction;
import dev.vwip.script.render.ObjectText;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.runtime.Command;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.ValueType;
import dev.vwip.wire.Ids;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The commands by which a daemon throws users out. */
final class ModerationCommands {
    private static final Param<String> USER = argument(ValueType.PARTICIPANT);
    private static final Param<String> REASON =
            argument(ValueType.TEXT).repeated().optional();
    private static final Param<Duration> FOR =
            option("--for", ValueType.TIME, "how long it lasts; until 'unban' by default");

    static final List<Command> ALL = List.of(
            Command.of(
                    signature(
                            "kick",
                            "As a daemon, end a user's sessions, and tell them why.",
                            "kick eve \"too loud\"",
                            USER,
                            REASON),
                    call -> ask(call, Sanction.KICK, call.text(REASON), null)),
            Command.of(
                    signature(
                            "ban",
                            "As a daemon, end a user's sessions and refuse new ones.",
                            "ban eve spam --for 24h",
                            USER,
                            REASON,
                            FOR),
                    call -> ask(
                            call,
                            Sanction.BAN,
                            call.text(REASON),
                            call.find(FOR).orElse(null))),
            Command.of(
                    signature("unban", "As a daemon, let a banned user join again.", "unban eve", USER),
                    call -> ask(call, Sanction.UNBAN, "", null)));

    private ModerationCommands() {}

    private static CompletableFuture<?> ask(Call call, String name, String reason, @Nullable Duration length) {
        Sanction sanction = new Sanction(call.get(USER), reason, length);
        return call.request(call.participant().interact(Ids.NIL, name, sanction.toPayload()))
                .thenAccept(answer -> call.report(() -> ObjectText.payload(answer.payload())));
    }
}
