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

/** Listens to a session that has not been let in yet, and passes on its first opening request or answer. */
final class Opening implements SessionListener {
    /** The reference sends its first events beside its ATTACH_RESPONSE, and they may overtake it. */
    private static final int DIALLED_EARLY_BYTES = 1 << 20;

    /** The Java client asks as soon as its JOIN is acknowledged, while its password may still be checked. */
    private static final int ACCEPTED_EARLY_BYTES = 2 << 10;

    /** What a message takes to keep, besides its body. */
    private static final int EARLY_OVERHEAD_BYTES = 256;

    /** What becomes of the session. */
    interface Handler {
        /** {@code takeOver} is for the listener that has the session from then on, now or later. */
        void opened(Message first, int messageId, Consumer<SessionListener> takeOver);
    }

    private record Early(Message message, int id, int packet) {}

    private final boolean dialled;
    private final Counters counters;
    private final Handler handler;
    private final Consumer<Session.End> ended;
    private final List<Early> early = new ArrayList<>();
    private int earlyBytes;
    private boolean opened;

    /** It keeps what overtakes the answer of a peer that we {@code dialled}, and a little of what follows any other's request. */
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
            handler.opened(message, messageId, this::passOn);
        } else if (opened != dialled && earlyBytes < (dialled ? DIALLED_EARLY_BYTES : ACCEPTED_EARLY_BYTES)) {
            early.add(new Early(message, messageId, packet));
            earlyBytes += EARLY_OVERHEAD_BYTES + message.encode().length;
        } else {
            counters.add(Counter.NO_SESSION);
        }
    }

    private void passOn(SessionListener next) {
        early.forEach(kept -> next.onMessage(kept.message(), kept.id(), kept.packet()));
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
