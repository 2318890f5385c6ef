package dev.vwip.bubble.peer;

import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A message from a peer, and the way to answer it. */
public record Request(Peer peer, Message message, int id, int packet) implements HeldMessages.Asked {
    @Override
    public Session session() {
        return peer.session();
    }

    @Override
    public boolean isFromParticipant() {
        return peer instanceof Member;
    }

    /** The lane of the object that it is about, so that the answer keeps its place among that object's events. */
    @Override
    public long lane() {
        UUID objectId = switch (message.type()) {
            case INJECT_REQUEST -> ((Mxp.InjectRequest) message).object().id();
            case ENTITY_INJECT_REQUEST ->
                ((Extension.EntityInjectRequest) message).object().id();
            case MODIFY_REQUEST -> ((Mxp.ModifyRequest) message).object().id();
            case PATCH_REQUEST -> ((Extension.PatchRequest) message).objectId();
            case EJECT_REQUEST -> ((Mxp.EjectRequest) message).objectId();
            case EXAMINE_REQUEST -> ((Mxp.ExamineRequest) message).objectId();
            case INTERACT_REQUEST ->
                ((Mxp.InteractRequest) message).interaction().targetObjectId();
            case ACTION_EVENT -> ((Mxp.ActionEvent) message).sourceObjectId();
            case HANDOVER_REQUEST -> ((Mxp.HandoverRequest) message).object().id();
            case ENTITY_HANDOVER_REQUEST ->
                ((Extension.EntityHandoverRequest) message).object().id();
            default -> Ids.NIL;
        };
        return Session.laneOf(objectId);
    }

    /** It leaves out the message, which is long. */
    @Override
    public int hashCode() {
        return 31 * peer.hashCode() + id;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Request same && peer.equals(same.peer) && id == same.id && packet == same.packet;
    }

    public void succeed() {
        answer(Failure.NONE);
    }

    @Override
    public void refuse(Refused refused) {
        if (peer.dialect().has(MessageType.REFUSAL) && !(message instanceof Message.Response)) {
            peer.send(new Extension.Refusal(id, String.valueOf(refused.getMessage())), lane());
        }
        answer(refused.code);
    }

    private void answer(int code) {
        Message response = switch (message.type()) {
            case INJECT_REQUEST, ENTITY_INJECT_REQUEST -> new Mxp.InjectResponse(id, code);
            case MODIFY_REQUEST, PATCH_REQUEST -> new Mxp.ModifyResponse(id, code);
            case EJECT_REQUEST -> new Mxp.EjectResponse(id, code);
            case EXAMINE_REQUEST ->
                new Mxp.ExamineResponse(id, code, ObjectState.blank(((Mxp.ExamineRequest) message).objectId()));
            case INTERACT_REQUEST -> {
                Interaction asked = ((Mxp.InteractRequest) message).interaction();
                yield new Mxp.InteractResponse(id, code, asked.reply(asked.name(), Payload.NONE));
            }
            case IDENTIFY_REQUEST -> new Mxp.IdentifyResponse(id, code);
            case HANDOVER_REQUEST, ENTITY_HANDOVER_REQUEST -> new Mxp.HandoverResponse(id, code);
            default -> null;
        };
        if (response != null) {
            peer.send(response, lane());
        }
    }
}
