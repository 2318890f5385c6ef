package dev.vwip.bubble;

import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/**
 * Listens to a session that has not been let in yet. It passes on the first opening request or answer. Other peers
 * may send more before that arrives, and those messages wait here for whoever takes the session over.
 */
final class Opening implements SessionListener {
    private static final int MAX_EARLY_MESSAGES = 256;

    private record Early(Message message, int id, int packet) {}

    private final Parts bubble;
    private final ObjIntConsumer<Message> first;
    private final Consumer<Session.End> ended;
    private final List<Early> early = new ArrayList<>();
    private boolean opened;

    Opening(Parts bubble, ObjIntConsumer<Message> first, Consumer<Session.End> ended) {
        this.bubble = bubble;
        this.first = first;
        this.ended = ended;
    }

    @Override
    public void onMessage(Message message, int messageId, int packet) {
        if (!opened && (message.type().opens() || message instanceof Mxp.AttachResponse)) {
            opened = true;
            first.accept(message, messageId);
        } else if (!opened && early.size() < MAX_EARLY_MESSAGES) {
            early.add(new Early(message, messageId, packet));
        } else {
            bubble.counters.add(Counter.NO_SESSION);
        }
    }

    void replayTo(Peer peer) {
        early.forEach(message -> peer.onMessage(message.message(), message.id(), message.packet()));
    }

    @Override
    public void onMovement(int objectIndex, Pose pose, int packet) {
        bubble.counters.add(Counter.REFUSED_UNKNOWN_ID);
    }

    @Override
    public void onEnd(Session.End end) {
        ended.accept(end);
    }
}
