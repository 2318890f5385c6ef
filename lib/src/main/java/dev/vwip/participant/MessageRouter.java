package dev.vwip.participant;

import dev.vwip.participant.callback.CallbackQueue;
import dev.vwip.participant.connection.Connection;
import dev.vwip.participant.owned.Handovers;
import dev.vwip.participant.owned.OwnObjects;
import dev.vwip.participant.view.MergedView;
import dev.vwip.transport.session.Encoded;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.Replica;
import java.util.UUID;

/** Takes what a bubble tells to the view, to the participant's own objects and to its listeners. */
final class MessageRouter implements Connection.Inbox {
    private final MergedView view;
    private final OwnObjects own;
    private final Handovers handovers;
    private final CallbackQueue callbacks;
    private final Lifecycle lifecycle;
    private final ParticipantLock lock;

    MessageRouter(
            MergedView view,
            OwnObjects own,
            Handovers handovers,
            CallbackQueue callbacks,
            Lifecycle lifecycle,
            ParticipantLock lock) {
        this.view = view;
        this.own = own;
        this.handovers = handovers;
        this.callbacks = callbacks;
        this.lifecycle = lifecycle;
        this.lock = lock;
    }

    @Override
    public Replica.Observer observer(Connection from) {
        return new Replica.Observer() {
            @Override
            public void changed(Replica.Entry entry, boolean injected, int timeToCompleteMs) {
                own.perceived(from, entry);
                view.changed(from, entry, own.preferred(entry.id()), injected, timeToCompleteMs);
            }

            @Override
            public void moved(Replica.Entry entry) {
                view.moved(from, entry);
            }

            @Override
            public void removed(Replica.Entry entry, boolean ejected) {
                own.vanished(from, entry.id(), ejected);
                view.removed(from, entry, ejected);
            }
        };
    }

    @Override
    public void onRefused(String reason) {
        callbacks.tell(listener -> listener.onRefused(reason));
    }

    @Override
    public boolean onMessage(Connection from, Message message, int messageId) {
        if (message instanceof Mxp.InteractRequest request) {
            interacted(from, request.interaction(), messageId);
        } else if (message instanceof Extension.InteractionEvent event) {
            interacted(from, event.interaction(), messageId);
        } else if (message instanceof Extension.TelemetryEvent frame) {
            telemetry(from, frame);
        } else if (message instanceof Extension.CorrectionEvent correction) {
            own.corrected(from, correction);
        } else if (message instanceof Extension.SecureAddressEvent address) {
            handovers.expect(address);
        } else if (message instanceof Mxp.HandoverEvent event) {
            handovers.follow(from, event);
        } else if (message instanceof Extension.EntityHandoverEvent event) {
            handovers.follow(from, event);
        } else if (message instanceof Mxp.SynchronizationBeginEvent begin) {
            callbacks.event(new Event.SynchronizationBegan(begin.objectCount()));
        } else if (message instanceof Mxp.SynchronizationEndEvent) {
            callbacks.event(new Event.SynchronizationEnded());
            lifecycle.synchronised();
        } else {
            return false;
        }
        return true;
    }

    /** Near a border two bubbles may both relay an action; the one that shows its source is the one that counts. */
    @Override
    public void onAction(Connection from, Mxp.ActionEvent action, UUID sentOwnerId) {
        if (view.isShownByAnother(action.sourceObjectId(), from)) {
            return;
        }
        Snapshot source = own.find(action.sourceObjectId());
        callbacks.event(new Event.Acted(
                action, source != null && sentOwnerId.equals(Ids.NIL) ? source.ownerId() : sentOwnerId, source));
    }

    private void telemetry(Connection from, Extension.TelemetryEvent frame) {
        Replica.Entry source = from.replica().find(frame.objectIndex());
        if (source != null && !view.isShownByAnother(source.id(), from)) {
            callbacks.event(new Event.Telemetry(source.snapshot(), frame.channel(), frame.sequence(), frame.data()));
        }
    }

    /** An answer that is lost needs no report here: the one who asked is told. */
    private void interacted(Connection from, Interaction interaction, int messageId) {
        callbacks.event(new Event.Interacted(interaction, (code, name, payload) -> {
            Encoded answer = Encoded.of(new Mxp.InteractResponse(messageId, code, interaction.reply(name, payload)));
            lock.run(() -> from.send(answer, interaction.targetObjectId()));
        }));
    }
}
