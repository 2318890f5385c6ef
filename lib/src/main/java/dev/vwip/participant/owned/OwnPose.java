package dev.vwip.participant.owned;

import static java.util.Objects.requireNonNull;

import dev.vwip.participant.connection.Connection;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.Replica;
import dev.vwip.world.space.RestTimer;
import org.jspecify.annotations.Nullable;

/** Where one of the participant's own objects is: it sends the movements, and sees that the last one arrives. */
public final class OwnPose {
    private final OwnObject object;
    private final MovingPoses moving;
    private final RestTimer rest = new RestTimer();
    private final Pose outward = new Pose();
    private final Pose pose = new Pose();
    private int moves;
    private boolean unstamped;

    /** Whether it must be sent as soon as the object's index is known. */
    private boolean owed;

    /** Whether the bubble's pose, which a daemon may have changed, counts. For a while after we move it, ours does. */
    private boolean trusted = true;

    OwnPose(OwnObject object, MovingPoses moving, Snapshot state) {
        this.moving = moving;
        this.object = object;
        pose.set(state.location(), state.object().orientation());
    }

    Pose current() {
        Replica.Entry entry = trusted || object.followsParent() ? object.entry() : null;
        return entry == null ? pose : pose.set(entry.pose());
    }

    public void move(Vec3 location, @Nullable Quat orientation) {
        pose.set(location, orientation == null ? current().orientation() : orientation);
        send();
    }

    /** Takes a pose that a MODIFY will carry. */
    void set(Pose next) {
        pose.set(next);
        touch();
    }

    /** The object is losing its home: what was last known there counts until the next one has it. */
    void hold() {
        pose.set(current());
        trusted = false;
        owed = true;
    }

    /** An INJECT carries the pose. Until its event comes, the bubble may be telling of an earlier object with this id. */
    void injecting() {
        owed = moves > 0;
        trusted = false;
    }

    /** Its home has told of the object. */
    void perceived() {
        if (owed) {
            send();
        } else if (moves == 0) {
            trusted = true;
        }
    }

    long restsAt() {
        return rest.restsAt();
    }

    void stamp(long now) {
        unstamped = false;
        rest.moved(now);
    }

    /** Repeats the last pose, guaranteed. */
    void settle() {
        Replica.Entry entry = object.entry();
        owed |= entry == null;
        if (entry != null) {
            Message last = new Mxp.MovementEvent(
                    entry.index(), pose.location().minus(object.home().origin()), pose.orientation());
            int movesThen = moves;
            session().send(Encoded.of(last), Session.laneOf(object.id()), Order.LANE, () -> delivered(movesThen));
        }
    }

    private void delivered(int movesThen) {
        moving.afterEchoes(() -> trustOnceCurrent(movesThen));
    }

    /**
     * A bubble that shows another pose than ours may have handed the object over before our movement came, and its word of
     * that may be held up for any time. The answer to an EXAMINE comes behind that word, in the object's lane.
     */
    private void trustOnceCurrent(int movesThen) {
        Connection connection = object.placedAt();
        if (connection == null || !isUnchangedSince(movesThen)) {
            return;
        }
        Replica.Entry entry = object.entry();
        if (!connection.dialect().isOurs() || (entry != null && entry.pose().sameAs(pose))) {
            trusted = true;
        } else {
            connection.request(
                    Encoded.of(new Mxp.ExamineRequest(object.id(), 0)),
                    object.id(),
                    null,
                    reply -> trusted |= reply.succeeded() && isUnchangedSince(movesThen));
        }
    }

    private boolean isUnchangedSince(int movesThen) {
        return moves == movesThen && !owed;
    }

    private void send() {
        Replica.Entry entry = object.entry();
        owed = entry == null;
        touch();
        if (entry != null) {
            session()
                    .sendMovement(
                            entry.index(),
                            outward.set(pose).unshift(object.home().origin()));
        }
    }

    private void touch() {
        trusted = false;
        moves++;
        if (!unstamped) {
            unstamped = true;
            moving.moved(this);
        }
    }

    private Session session() {
        return requireNonNull(object.home().joined()).session();
    }
}
