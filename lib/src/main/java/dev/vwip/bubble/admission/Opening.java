package dev.vwip.bubble.admission;

import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Listens to a session that has not been let in yet, and passes on its first opening request or answer. */
final class Opening implements SessionListener {
    /** The reference sends its first events beside its ATTACH_RESPONSE, and they may overtake it. */
    private static final int MAX_EARLY_MESSAGES = 256;

    private static final int MAX_EARLY_BYTES = 1 << 20;

    /** What becomes of the session. */
    interface Handler {
        /** Returns the listener that has taken the session over, if one has. */
        @Nullable
        SessionListener opened(Message first, int messageId);
    }

    private record Early(Message message, int id, int packet) {}

    private final boolean dialled;
    private final Counters counters;
    private final Handler handler;
    private final Consumer<Session.End> ended;
    private final List<Early> early = new ArrayList<>();
    private int earlyBytes;
    private boolean opened;

    /** Only a peer that we {@code dialled} has messages kept that come before its first; anyone can be the other kind. */
    Opening(boolean dialled, Counters counters, Handler handler, Consumer<Session.End> ended) {
        this.dialled = dialled;
        this.counters = counters;
        this.handler = handler;
        this.ended = ended;
    }

    @Override
    public void onMessage(Message message, int messageId, int packet) {
        if (!opened
                && (dialled
                        ? message instanceof Mxp.AttachResponse
                        : message.type().opens())) {
            opened = true;
            SessionListener next = handler.opened(message, messageId);
            if (next != null) {
                early.forEach(kept -> next.onMessage(kept.message(), kept.id(), kept.packet()));
            }
        } else if (!opened && dialled && early.size() < MAX_EARLY_MESSAGES && earlyBytes < MAX_EARLY_BYTES) {
            early.add(new Early(message, messageId, packet));
            earlyBytes += message.encode().length;
        } else {
            counters.add(Counter.NO_SESSION);
        }
    }

    @Override
    public void onMovement(int objectIndex, Pose pose, int packet) {
        counters.add(Counter.REFUSED_UNKNOWN_ID);
    }

    @Override
    public void onEnd(Session.End end) {
        ended.accept(end);
    }
}
