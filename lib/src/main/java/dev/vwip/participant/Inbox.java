package dev.vwip.participant;

import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.Replica;
import java.util.UUID;

/** Turns a bubble's actions, interactions and telemetry into events. */
final class Inbox {
    private final Parts self;

    Inbox(Parts self) {
        this.self = self;
    }

    /** Returns false for a message that is not one of these. */
    boolean take(Connection from, Message message, int messageId) {
        switch (message.type()) {
            case ACTION_EVENT -> acted(from, (Mxp.ActionEvent) message, Ids.NIL);
            case OWNED_ACTION_EVENT ->
                acted(
                        from,
                        ((Extension.OwnedActionEvent) message).action(),
                        ((Extension.OwnedActionEvent) message).ownerId());
            case INTERACT_REQUEST -> interacted(from, ((Mxp.InteractRequest) message).interaction(), messageId);
            case INTERACTION_EVENT -> interacted(from, ((Extension.InteractionEvent) message).interaction(), messageId);
            case TELEMETRY_EVENT -> telemetry(from, (Extension.TelemetryEvent) message);
            case HANDOVER_EVENT -> self.handovers.follow(from, (Mxp.HandoverEvent) message);
            case ENTITY_HANDOVER_EVENT -> self.handovers.follow(from, (Extension.EntityHandoverEvent) message);
            case SYNCHRONIZATION_BEGIN_EVENT ->
                self.notices.event(
                        new Event.SynchronizationBegan(((Mxp.SynchronizationBeginEvent) message).objectCount()));
            case SYNCHRONIZATION_END_EVENT -> {
                self.notices.event(new Event.SynchronizationEnded());
                self.synchronised();
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Near a border two bubbles may both relay an action; the one that shows its source is the one that counts. */
    private void acted(Connection from, Mxp.ActionEvent action, UUID sentOwnerId) {
        if (self.view.isShownByAnother(action.sourceObjectId(), from)) {
            return;
        }
        Snapshot source = self.find(action.sourceObjectId());
        self.notices.event(new Event.Acted(
                action, source != null && sentOwnerId.equals(Ids.NIL) ? source.ownerId() : sentOwnerId, source));
    }

    private void telemetry(Connection from, Extension.TelemetryEvent frame) {
        Replica.Entry source = from.replica.find(frame.objectIndex());
        if (source != null && !self.view.isShownByAnother(source.id(), from)) {
            self.notices.event(new Event.Telemetry(source.snapshot(), frame.channel(), frame.sequence(), frame.data()));
        }
    }

    private void interacted(Connection from, Interaction interaction, int messageId) {
        self.notices.event(new Event.Interacted(
                interaction,
                (code, name, payload) -> self.call(() -> from.session.send(
                        new Mxp.InteractResponse(messageId, code, interaction.reply(name, payload)),
                        Session.laneOf(interaction.targetObjectId())))));
    }
}
