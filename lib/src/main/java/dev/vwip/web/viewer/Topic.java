package dev.vwip.web.viewer;

import dev.vwip.capture.decode.BodyLayout;
import dev.vwip.capture.history.LoggedMessage;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import java.util.Locale;

/** What a message is about. The page filters by it, and marks it on the timeline. */
enum Topic {
    SAY,
    ACT,
    INTERACT,
    APPEAR,
    CHANGE,
    DISAPPEAR,
    HANDOVER,
    JOIN,
    LEAVE,
    ERROR,
    MOVE,
    SESSION;

    static Topic of(LoggedMessage message) {
        if (BodyLayout.of(message.type()).answers && message.body()[4] != 0) {
            return ERROR;
        }
        return switch (message.type()) {
            case MOVEMENT_EVENT, MOVEMENT_BATCH_EVENT, CORRECTION_EVENT -> MOVE;
            case ACTION_EVENT, OWNED_ACTION_EVENT ->
                action(message.decode()).name().equalsIgnoreCase("Chat") ? SAY : ACT;
            case INTERACT_REQUEST, INTERACT_RESPONSE, INTERACTION_EVENT -> INTERACT;
            case INJECT_REQUEST,
                    INJECT_RESPONSE,
                    ENTITY_INJECT_REQUEST,
                    INJECTION_EVENT,
                    PERCEPTION_EVENT,
                    ENTITY_PERCEPTION_EVENT -> APPEAR;
            case MODIFY_REQUEST, MODIFY_RESPONSE, PATCH_REQUEST, MODIFICATION_EVENT -> CHANGE;
            case EJECT_REQUEST, EJECT_RESPONSE, EJECTION_EVENT, DISAPPEARANCE_EVENT -> DISAPPEAR;
            case HANDOVER_REQUEST,
                    HANDOVER_RESPONSE,
                    HANDOVER_EVENT,
                    ENTITY_HANDOVER_REQUEST,
                    ENTITY_HANDOVER_EVENT,
                    HANDOVER_CONFIRMATION -> HANDOVER;
            case JOIN_REQUEST, JOIN_RESPONSE, ATTACH_REQUEST, ATTACH_RESPONSE -> JOIN;
            case LEAVE_REQUEST, LEAVE_RESPONSE, DETACH_REQUEST, DETACH_RESPONSE -> LEAVE;
            case REFUSAL -> ERROR;
            default -> SESSION;
        };
    }

    /** The action in a message whose topic is {@link #SAY} or {@link #ACT}. */
    static Mxp.ActionEvent action(Message message) {
        return message instanceof Extension.OwnedActionEvent owned ? owned.action() : (Mxp.ActionEvent) message;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
