package dev.vwip.capture.history;

import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A whole object as one message has it, in 0.5's form or the extension's. */
public record ObjectReport(ObjectState object, Extras extras) {
    /** The types for which {@link #shown} gives one. */
    static final Set<MessageType> SHOWING = EnumSet.of(
            MessageType.PERCEPTION_EVENT,
            MessageType.ENTITY_PERCEPTION_EVENT,
            MessageType.INJECTION_EVENT,
            MessageType.EXAMINATION_EVENT,
            MessageType.EXAMINE_RESPONSE);

    /** The object that a message from a bubble shows with its index there. */
    public static @Nullable ObjectReport shown(Message message) {
        ObjectReport report = null;
        if (message instanceof Mxp.PerceptionEvent event) {
            report = new ObjectReport(event.object(), Extras.NONE);
        } else if (message instanceof Extension.EntityPerceptionEvent event) {
            report = new ObjectReport(event.object(), event.extras());
        } else if (message instanceof Extension.InjectionEvent event) {
            report = new ObjectReport(event.object(), event.extras());
        } else if (message instanceof Extension.ExaminationEvent event) {
            report = new ObjectReport(event.object(), event.extras());
        } else if (message instanceof Mxp.ExamineResponse response) {
            report = new ObjectReport(response.object(), Extras.NONE);
        }
        return report == null || report.object.index() == 0 ? null : report;
    }

    /** The object that a request asks to inject. */
    public static @Nullable ObjectReport injected(Message message) {
        if (message instanceof Mxp.InjectRequest request) {
            return new ObjectReport(request.object(), Extras.NONE);
        }
        return message instanceof Extension.EntityInjectRequest request
                ? new ObjectReport(request.object(), request.extras())
                : null;
    }

    /** The object that an event says has gone to another bubble. */
    public static @Nullable ObjectReport handedOver(Message message) {
        if (message instanceof Mxp.HandoverEvent event
                && !event.targetBubbleId().equals(event.sourceBubbleId())) {
            return new ObjectReport(event.object(), Extras.NONE);
        }
        return message instanceof Extension.EntityHandoverEvent event
                        && !event.target().id().equals(event.sourceBubbleId())
                ? new ObjectReport(event.object(), event.extras())
                : null;
    }

    /** The request that injects it, for a participant with or without the extension. */
    public Message injection(boolean extended) {
        ObjectState unplaced = object.withIdentity(object.id(), 0, object.ownerId());
        Extras own = new Extras(extras.contentUrl(), extras.awareness(), "", extras.metadata(), 0);
        return extended ? new Extension.EntityInjectRequest(unplaced, own) : new Mxp.InjectRequest(unplaced);
    }

    /** The event that brings it into view. */
    public Message perception(boolean extended) {
        return extended ? new Extension.EntityPerceptionEvent(object, extras) : new Mxp.PerceptionEvent(object);
    }
}
