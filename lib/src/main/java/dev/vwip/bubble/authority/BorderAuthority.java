package dev.vwip.bubble.authority;

import dev.vwip.bubble.authority.Transactions.Transaction;
import dev.vwip.bubble.federation.BorderControl;
import dev.vwip.bubble.objects.Attachments;
import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.rules.ObjectDraft;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.WorldObject;
import java.util.function.Function;

/** Puts handovers to the rules. */
public final class BorderAuthority implements BorderControl {
    private final RuleChain rules;
    private final Attachments attachments;
    private final Corrections corrections;

    public BorderAuthority(RuleChain rules, Attachments attachments, Corrections corrections) {
        this.rules = rules;
        this.attachments = attachments;
        this.corrections = corrections;
    }

    @Override
    public void release(WorldObject<Peer> object, Link target) {
        Transaction transaction = rules.begin(Ids.NIL);
        rules.ask(transaction, rule -> rule.handOver(transaction.change(object.id()), target.info(), transaction));
        rules.prepare(transaction).run();
    }

    @Override
    public void admit(Snapshot offered, Link source, Function<Snapshot, WorldObject<Peer>> take) {
        Transaction transaction = rules.begin(Ids.NIL);
        ObjectDraft draft = new ObjectDraft(offered);
        rules.ask(transaction, rule -> {
            rule.arrive(draft, source.info(), transaction);
            if (!draft.snapshot().ownerId().equals(offered.ownerId())) {
                throw new IllegalArgumentException("an arriving object keeps its owner");
            }
            if (draft.snapshot().isPersistent() != offered.isPersistent()) {
                throw new IllegalArgumentException("an arriving object cannot become persistent, or cease to be");
            }
            var unused = new Mxp.PerceptionEvent(draft.snapshot().object()).encode();
        });
        Snapshot state = attachments.arriving(draft.snapshot(), transaction::pending);
        Runnable commit = rules.prepare(transaction);
        WorldObject<Peer> object = take.apply(state);
        if (!ObjectChanges.samePose(offered, state) && !attachments.isAttached(object)) {
            corrections.correctLater(object);
        }
        commit.run();
    }
}
