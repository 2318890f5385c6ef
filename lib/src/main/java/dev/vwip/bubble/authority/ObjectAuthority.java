package dev.vwip.bubble.authority;

import dev.vwip.bubble.authority.Transactions.Transaction;
import dev.vwip.bubble.objects.Attachments;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.rules.ObjectDraft;
import dev.vwip.transport.session.Counters;
import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import org.jspecify.annotations.Nullable;

/**
 * Judges what a participant asks of an object, and carries it out. The built-in limits come first, and then the rules. A
 * method that returns has not changed anything yet: it gives what commits the request.
 */
public final class ObjectAuthority {
    private final World<Peer> world;
    private final ObjectChanges changes;
    private final WriteAccess access;
    private final SpeedLimit speed;
    private final RuleChain rules;
    private final Corrections corrections;
    private final Attachments attachments;
    private final Counters counters;
    private final BubbleClock clock;

    public ObjectAuthority(
            World<Peer> world,
            ObjectChanges changes,
            WriteAccess access,
            SpeedLimit speed,
            RuleChain rules,
            Corrections corrections,
            Attachments attachments,
            Counters counters,
            BubbleClock clock) {
        this.world = world;
        this.changes = changes;
        this.access = access;
        this.speed = speed;
        this.rules = rules;
        this.corrections = corrections;
        this.attachments = attachments;
        this.counters = counters;
        this.clock = clock;
    }

    public Runnable inject(Member sender, Snapshot asked) {
        Transaction transaction = rules.begin(sender.id());
        Snapshot state = access.injected(sender, changes.checkNew(asked, transaction::pending));
        ObjectDraft draft = transaction.request(sender, null, state, 0);
        speed.chargeReturn(sender, draft);
        rules.ask(transaction, rule -> rule.inject(sender.requester(), draft, transaction));
        return rules.prepare(transaction);
    }

    /** Replaces an object with one of another schema. Rules and observers see an ejection and an injection. */
    public Runnable upgrade(Member sender, WorldObject<Peer> object, Snapshot asked) {
        Transaction transaction = rules.begin(sender.id());
        Snapshot state = changes.checkNew(asked, transaction::pending);
        access.checkStart(sender, state);
        ObjectDraft draft = transaction.request(sender, null, state, 0);
        rules.ask(transaction, rule -> rule.eject(sender.requester(), object.snapshot(), transaction));
        rules.ask(transaction, rule -> rule.inject(sender.requester(), draft, transaction));
        return rules.prepare(transaction);
    }

    /** {@code position} is that of the request's packet, and null if the request names no pose. */
    public Runnable modify(
            Member sender, WorldObject<Peer> object, Snapshot asked, @Nullable Long position, int delayMs) {
        Transaction transaction = rules.begin(sender.id());
        Snapshot before = object.snapshot();
        boolean overtaken =
                position != null && (corrections.holdsBack(sender, object) || !object.takesPose(sender, position));
        // A pose that does not count must be sound all the same.
        Snapshot next = changes.checkChange(
                object,
                overtaken && asked.object().isFinite() ? asked.withPose(object.pose()) : asked,
                transaction::pending);
        // An empty change is how an owner claims an object after a handover.
        if (next.equals(before)) {
            return () -> {};
        }
        boolean moves = !ObjectChanges.samePose(before, next);
        try {
            access.checkChange(sender, before, next);
            ObjectDraft draft = transaction.request(sender, object, next, delayMs);
            if (moves) {
                judge(sender, object, ObjectChanges.poseOf(next), transaction);
            }
            rules.ask(transaction, rule -> rule.modify(sender.requester(), before, draft, transaction));
            return rules.prepare(transaction);
        } catch (Refused refused) {
            if (moves && sender.owns(object)) {
                corrections.correct(object);
            }
            throw refused;
        }
    }

    public Runnable eject(Member sender, WorldObject<Peer> object) {
        Transaction transaction = rules.begin(sender.id());
        transaction.requestRemoval(object.id());
        rules.ask(transaction, rule -> rule.eject(sender.requester(), object.snapshot(), transaction));
        return rules.prepare(transaction);
    }

    /** Whether a movement counts: it is the newest, its object moves by itself, and no correction has overtaken it. */
    public boolean counts(Member sender, WorldObject<Peer> object, Pose pose, long position) {
        if (corrections.holdsBack(sender, object)) {
            corrections.heldBack(sender, object, pose, position);
            return false;
        }
        return !attachments.isAttached(object) && object.takesPose(sender, position);
    }

    /** Carries out a movement that counts, or corrects its sender. Returns whether observers will hear more. */
    public boolean move(Member sender, WorldObject<Peer> object, Pose pose) {
        if (!speed.isSet() && !rules.seesMovements() && !sender.isDaemon()) {
            return apply(object, pose);
        }
        try {
            return !object.pose().sameAs(pose) && judgeAndApply(sender, object, pose);
        } catch (Refused refused) {
            counters.add(refused.counter());
            sender.explain(object.id(), String.valueOf(refused.getMessage()));
            if (sender.owns(object)) {
                corrections.correct(object);
            }
            return false;
        }
    }

    private boolean judgeAndApply(Member sender, WorldObject<Peer> object, Pose asked) {
        Pose to = asked;
        Runnable commit = () -> {};
        if (rules.seesMovements()) {
            to = new Pose().set(asked);
            Transaction transaction = rules.begin(sender.id());
            judge(sender, object, to, transaction);

            commit = rules.prepare(transaction);
        } else {
            limitSpeed(sender, object, to);
        }
        boolean moved = apply(object, to);
        commit.run();
        if (!sender.owns(object) || !to.sameAs(asked)) {
            corrections.correct(object);
        }
        return moved;
    }

    private void judge(Member sender, WorldObject<Peer> object, Pose to, Transaction transaction) {
        limitSpeed(sender, object, to);
        rules.ask(transaction, rule -> {
            rule.move(sender.requester(), object.snapshot(), to, transaction);
            if (!to.isFinite()) {
                throw new IllegalArgumentException("the pose has a number that is NaN or infinite");
            }
        });
        transaction.moved(object, to);
    }

    private void limitSpeed(Member sender, WorldObject<Peer> object, Pose to) {
        if (speed.isSet() && !sender.isDaemon()) {
            speed.charge(object, to);
        }
    }

    private boolean apply(WorldObject<Peer> object, Pose pose) {
        boolean moved = world.move(object, pose, clock.now());
        attachments.carry(object);
        return moved;
    }
}
