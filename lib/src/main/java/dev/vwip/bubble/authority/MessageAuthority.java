package dev.vwip.bubble.authority;

import static java.util.Objects.requireNonNull;

import dev.vwip.bubble.authority.Transactions.Transaction;
import dev.vwip.bubble.objects.ObjectChecks;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.rules.Requester;
import dev.vwip.rules.Rule;
import dev.vwip.users.Role;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Puts to the rules what changes no object by itself: a join, a leave, an action and an interaction. */
public final class MessageAuthority {
    /** What the rules have made of a request, and what commits all that they did about it. */
    public record Allowed<T>(T value, Runnable commit) {}

    /** An interaction as amended. It goes to its target's owner unless a rule has answered it. */
    public record Outcome(Interaction interaction, @Nullable Payload answer) {}

    private final World<Peer> world;
    private final RuleChain rules;
    private final ObjectChecks checks;

    public MessageAuthority(World<Peer> world, RuleChain rules, ObjectChecks checks) {
        this.world = world;
        this.rules = rules;
        this.checks = checks;
    }

    public Allowed<Role> join(Requester asked) {
        Transaction transaction = rules.begin(asked.id());
        Requester who = amend(
                transaction,
                asked,
                (rule, so) ->
                        new Requester(so.id(), so.name(), so.avatarId(), requireNonNull(rule.join(so, transaction))));
        return new Allowed<>(who.role(), rules.prepare(transaction));
    }

    public void leave(Member member) {
        rules.tell("a leave", (rule, handle) -> rule.leave(member.requester(), handle));
    }

    public Allowed<Mxp.ActionEvent> act(Member sender, Mxp.ActionEvent asked) {
        Transaction transaction = rules.begin(sender.id());
        Mxp.ActionEvent action = amend(transaction, asked, (rule, so) -> {
            Mxp.ActionEvent next = rule.act(sender.requester(), so, transaction);
            if (!next.equals(so)) {
                next = new Mxp.ActionEvent(next.name(), so.sourceObjectId(), next.radius(), next.payload());
                checks.action(next);
                var unused = next.encode();
            }
            return next;
        });
        return new Allowed<>(action, rules.prepare(transaction));
    }

    /** Only the bubble in which the target lives may answer for it. */
    public Allowed<Outcome> interact(Peer sender, Interaction asked, boolean mayAnswer) {
        Requester who = sender instanceof Member member ? member.requester() : nextDoor(asked.sourceParticipantId());
        Transaction transaction = rules.begin(Ids.NIL);
        Interaction interaction = amend(transaction, asked, (rule, so) -> {
            Interaction next = rule.interact(who, so, transaction);
            if (!next.equals(so)) {
                next = new Interaction(
                        next.name(),
                        so.sourceParticipantId(),
                        so.sourceObjectId(),
                        so.targetParticipantId(),
                        so.targetObjectId(),
                        next.payload());
                checks.payload(next.payload());
                var unused = new Mxp.InteractRequest(next).encode();
            }
            return next;
        });
        Optional<Payload> answer = amend(transaction, Optional.empty(), (rule, so) -> {
            Optional<Payload> given = so.isPresent() || !mayAnswer ? so : rule.answer(who, interaction, transaction);
            given.ifPresent(payload -> {
                checks.payload(payload);
                var unused = new Mxp.InteractRequest(interaction.reply(interaction.name(), payload)).encode();
            });
            return given;
        });
        return new Allowed<>(new Outcome(interaction, answer.orElse(null)), rules.prepare(transaction));
    }

    private Requester nextDoor(UUID participantId) {
        return world.ownedBy(participantId).stream()
                .filter(WorldObject::isAvatar)
                .findFirst()
                .map(avatar -> new Requester(
                        participantId, avatar.snapshot().extras().username(), avatar.id(), Role.PARTICIPANT))
                .orElse(new Requester(participantId, "", Ids.NIL, Role.PARTICIPANT));
    }

    /** Passes a value from each rule to the next. */
    private <T> T amend(Transaction transaction, T asked, BiFunction<Rule, T, T> call) {
        List<T> versions = new ArrayList<>(List.of(asked));
        rules.ask(transaction, rule -> versions.set(0, call.apply(rule, versions.get(0))));
        return versions.get(0);
    }
}
