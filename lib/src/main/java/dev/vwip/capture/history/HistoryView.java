package dev.vwip.capture.history;

import dev.vwip.wire.MessageType;
import dev.vwip.wire.Pose;
import dev.vwip.wire.codec.PackedMovements;
import dev.vwip.world.Snapshot;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The objects from one viewpoint, once some of a history's messages have passed. It is for one thread. */
public abstract sealed class HistoryView permits BubbleSideView, ToldView {
    /** Is told of each object that has come, gone or changed, once the view has the change. */
    @FunctionalInterface
    public interface Watcher {
        void changed(UUID id, boolean onlyMoved);
    }

    Watcher watcher = (id, onlyMoved) -> {};

    private final PackedMovements batch = new PackedMovements();
    private final Pose pose = new Pose();
    private long position;

    public abstract Viewpoint viewpoint();

    /** In the order in which they came into this view. Some may be {@linkplain EarlierObjects outlines}. */
    public abstract List<Snapshot> objects();

    public abstract @Nullable Snapshot find(UUID id);

    public abstract @Nullable Snapshot find(int index);

    /** The messages that are under way: a bubble's unanswered requests about objects, or what a participant has yet to get. */
    public abstract List<LoggedMessage> underWay();

    /** How many of the history's messages have passed. */
    public final long position() {
        return position;
    }

    public final void watch(Watcher next) {
        watcher = next;
    }

    /** Takes the next message that its viewpoint hears. An unsound one changes nothing, as at a real peer. */
    public final void apply(LoggedMessage message) {
        passTo(message.number());
        arrive(message);
    }

    /** A view may put a message off. */
    void arrive(LoggedMessage message) {
        handle(message);
    }

    final void handle(LoggedMessage message) {
        if (message.type() == MessageType.MOVEMENT_EVENT) {
            move(message, pose.readMovement(message.body(), 0), pose);
        } else if (message.type() == MessageType.MOVEMENT_BATCH_EVENT) {
            for (batch.wrap(message.body(), 0, message.body().length); batch.next(); ) {
                move(message, batch.objectIndex(), batch.pose());
            }
        } else if (!message.type().isSessionControl()) {
            take(message);
        }
    }

    /** The messages up to this one have passed, whether it heard them or not. */
    void passTo(long number) {
        position = number;
    }

    abstract void move(LoggedMessage message, int index, Pose to);

    abstract void take(LoggedMessage message);

    /** One that goes on by itself from here, with no watcher. */
    abstract HistoryView copy();
}
