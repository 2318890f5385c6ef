package dev.vwip.script.commands;

import static dev.vwip.script.syntax.Param.argument;
import static dev.vwip.script.syntax.Param.flag;
import static dev.vwip.script.syntax.Param.option;
import static dev.vwip.script.syntax.Signature.signature;

import dev.vwip.io.BadInputException;
import dev.vwip.participant.Participant;
import dev.vwip.script.render.ObjectText;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.runtime.Command;
import dev.vwip.script.runtime.ScriptActor;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.ValueType;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Payload;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** The commands by which participants reach each other. */
final class TalkCommands {
    private static final Param<String> TEXT = argument(ValueType.TEXT).repeated();
    private static final Param<String> ANY_TEXT = TEXT.optional();
    private static final Param<String> NAME = argument(ValueType.NAME);
    private static final Param<Double> RADIUS =
            option("--radius", ValueType.METRES, "how far it carries; to all who see the source by default");
    private static final Param<String> BY =
            option("--by", ValueType.OBJECT, "the object that acts; the avatar by default");
    private static final Param<String> INTO = option("--into", ValueType.VARIABLE, "keep the answer in a variable");
    private static final Param<String> TO = option("--to", ValueType.NAME, "only interactions of this name");
    private static final Param<Boolean> REFUSE = flag("--refuse", "refuse them as unauthorized");

    static final List<Command> ALL = List.of(
            Command.of(
                    signature("say", "Chat to all who see the avatar.", "say \"hello\"", TEXT, RADIUS),
                    TalkCommands::say),
            Command.of(
                    signature(
                            "act",
                            "Have an object do something that those nearby perceive.",
                            "act Animate wave --radius 20",
                            NAME,
                            ANY_TEXT,
                            BY,
                            RADIUS),
                    TalkCommands::act),
            Command.of(
                    signature(
                            "interact",
                            "Ask something of an object's owner, and wait for the answer.",
                            "interact crate open please",
                            ObjectCommands.OBJECT,
                            NAME,
                            ANY_TEXT,
                            INTO),
                    TalkCommands::interact),
            Command.instant(
                    signature(
                            "answer",
                            "Say how to answer interactions from now on. Until then they are refused as unsupported.",
                            "answer --to open \"it creaks\"",
                            ANY_TEXT,
                            TO,
                            REFUSE),
                    TalkCommands::answer));

    private TalkCommands() {}

    private static CompletableFuture<?> say(Call call) {
        String text = call.text(TEXT);
        Participant speaker = call.participant();
        return call.send(speaker.avatarId(), speaker.sayConfirmed(text, radius(call)), () -> "said: " + text);
    }

    private static float radius(Call call) {
        return call.find(RADIUS).orElse(0.0).floatValue();
    }

    private static Payload payload(Call call) {
        return call.has(ANY_TEXT) ? Payload.text(call.text(ANY_TEXT)) : Payload.NONE;
    }

    private static CompletableFuture<?> act(Call call) {
        String name = call.get(NAME);
        UUID source = call.idOf(call.find(BY).orElse("me"));
        return call.requireControl(source)
                .thenCompose(allowed -> call.send(
                        source,
                        call.participant().actConfirmed(source, name, radius(call), payload(call)),
                        () -> "acted: " + name));
    }

    private static CompletableFuture<?> interact(Call call) {
        String target = call.get(ObjectCommands.OBJECT);
        return call.request(call.participant().interact(call.idOf(target), call.get(NAME), payload(call)))
                .thenAccept(answer -> {
                    String text = ObjectText.payload(answer.payload());
                    call.find(INTO).ifPresent(variable -> call.assign(variable, text));
                    call.report(() -> target + " answers" + (text.isEmpty() ? "" : ": " + text));
                });
    }

    private static void answer(Call call) {
        ScriptActor.Reply reply =
                new ScriptActor.Reply(call.has(REFUSE) ? Failure.UNAUTHORIZED : Failure.NONE, call.text(ANY_TEXT));
        CompletableFuture<ScriptActor.Reply> awaited = call.task.reply;
        if (awaited != null && !call.has(TO)) {
            if (!awaited.complete(reply)) {
                throw new BadInputException("this interaction has been answered already");
            }
        } else {
            call.actor().replies.put(call.find(TO).orElse(ScriptActor.ANY_INTERACTION), reply);
        }
    }
}
