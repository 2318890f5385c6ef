package dev.vwip.participant;

import dev.vwip.transport.Session;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.world.Replica;
import dev.vwip.world.Snapshot;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/** Turns a bubble's actions, interactions, telemetry and handovers into events. */
final class Inbox {
    private static final int MAX_STRAYS = 1024;

    /** A copy of an object that went to a bubble whose address we could not learn, so that we injected it again. */
    private record Stray(UUID objectId, UUID bubbleId) {}

    private final Set<Stray> strays = new LinkedHashSet<>(2);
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
            case HANDOVER_EVENT -> handedOver(from, (Mxp.HandoverEvent) message);
            case ENTITY_HANDOVER_EVENT -> {
                Extension.EntityHandoverEvent event = (Extension.EntityHandoverEvent) message;
                BubbleInfo target =
                        event.target().withCenter(event.target().center().plus(from.site.origin));
                handedOver(from, from.replica.read(event.object(), event.extras()), target, target.port());
            }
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

    /** 0.5's event has only the target's id, so its address and centre are asked for. */
    private void handedOver(Connection from, Mxp.HandoverEvent event) {
        Snapshot state = from.replica.read(event.object(), Extras.NONE);
        OwnObject own = self.own.get(state.id());
        if (own == null && !state.ownerId().equals(from.participantId())) {
            return;
        }
        if (own != null) {
            own.suspend(from.site);
        }

        from.listLinked(linked -> linked.stream()
                .filter(info -> info.id().equals(event.targetBubbleId()))
                .findFirst()
                .ifPresentOrElse(
                        target -> handedOver(from, state, target, from.atOurs() ? target.port() : target.port() - 1),
                        () -> lose(new Stray(state.id(), event.targetBubbleId()), from)));
    }

    private void lose(Stray stray, Connection from) {
        strays.add(stray);
        if (strays.size() > MAX_STRAYS) {
            strays.remove(strays.iterator().next());
        }
        OwnObject own = self.own.get(stray.objectId());
        if (own != null && own.home().equals(from.site)) {
            own.moveTo(from.site);
        }
        self.sites.stream().map(Site::joined).filter(Objects::nonNull).forEach(this::ejectStrays);
    }

    void ejectStrays(Connection connection) {
        for (Stray stray : List.copyOf(strays)) {
            OwnObject own = self.own.get(stray.objectId());
            if (stray.bubbleId().equals(connection.site.info.id())
                    && (own == null || !own.home().equals(connection.site))) {
                connection.request(new Mxp.EjectRequest(stray.objectId()), stray.objectId(), null, outcome -> {
                    if (outcome.response() != null) {
                        strays.remove(stray);
                    }
                });
            }
        }
    }

    private void handedOver(Connection from, Snapshot state, BubbleInfo target, int joinPort) {
        boolean gift = target.id().equals(from.site.info.id());
        OwnObject own = self.own.get(state.id());
        if (own == null
                ? state.ownerId().equals(from.participantId())
                : own.home().equals(from.site)) {
            Site site = gift ? from.site : self.siteOf(target, joinPort, from.site);
            if (own == null) {
                own = OwnObject.adopt(self, state, site);
            }
            own.handedOver(state, site);
        }
        if (!gift) {
            self.notices.event(new Event.HandedOver(state, from.site.info.id(), target));
        }
    }
}
