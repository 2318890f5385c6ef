package dev.vwip.capture.history;

import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Checkpoints of every view of a history, so that any moment is a short play away. Each view is a function of the
 * messages that it hears, so it has checkpoints of its own, and one that hears few needs none. Any thread may seek.
 */
public final class SeekIndex {
    /** A view has a checkpoint after every so many of its messages, while they fit the budget. */
    private static final int STRIDE = 5_000;

    private static final long BUDGET_BYTES = 256 << 20;
    /** More than an object takes in a checkpoint, where it shares nothing with the one before. */
    private static final int OBJECT_BYTES = 500;

    private static final int NOTE_BYTES = 100;

    private final WorldHistory history;
    private final Map<Viewpoint, NavigableMap<Long, HistoryView>> checkpoints = new HashMap<>();

    /** Plays the whole history once for each bubble, and for each participant that hears much. */
    public SeekIndex(WorldHistory history) throws IOException {
        this(history, STRIDE);
    }

    SeekIndex(WorldHistory history, int stride) throws IOException {
        this.history = history;
        // Each message is heard by a bubble and by a participant, and a view's share of the budget is that of its
        // messages.
        double bytesPerMessage = BUDGET_BYTES / (2.0 * Math.max(1, history.messages()));
        for (CapturedBubble bubble : history.bubbles()) {
            index(bubble, stride, bytesPerMessage);
            for (CapturedPeer peer : bubble.participants()) {
                if (peer.messages > stride) {
                    index(peer, stride, bytesPerMessage);
                }
            }
        }
    }

    /** The view once so many messages have passed. It is the caller's own, to {@linkplain WorldHistory#advance play on}. */
    public HistoryView seek(Viewpoint viewpoint, long position) throws IOException {
        NavigableMap<Long, HistoryView> own = checkpoints.get(viewpoint);
        Map.Entry<Long, HistoryView> nearest = own == null ? null : own.floorEntry(position);
        HistoryView view =
                nearest == null ? history.start(viewpoint) : nearest.getValue().copy();
        return history.advance(view, position);
    }

    private void index(Viewpoint viewpoint, int stride, double bytesPerMessage) throws IOException {
        NavigableMap<Long, HistoryView> own = new TreeMap<>();
        checkpoints.put(viewpoint, own);
        HistoryView view = history.start(viewpoint);
        long[] sinceLast = {0};
        history.play(viewpoint, 1, history.messages(), message -> {
            view.apply(message);
            if (++sinceLast[0] % stride == 0 && weight(view) <= sinceLast[0] * bytesPerMessage) {
                own.put(view.position(), view.copy());
                sinceLast[0] = 0;
            }
        });
    }

    private static long weight(HistoryView view) {
        long bytes = view instanceof BubbleSideView bubble ? (long) bubble.notes() * NOTE_BYTES : 0;
        for (Snapshot object : view.objects()) {
            bytes += OBJECT_BYTES
                    + object.object().payload().data().length
                    + object.extras().metadata().length();
        }
        return bytes;
    }
}
