package dev.vwip.wire;

import static java.util.Objects.requireNonNull;

import dev.vwip.wire.codec.MessageDecoder;
import dev.vwip.wire.codec.PackedObject;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every message's type code, and whether its delivery is guaranteed. */
public enum MessageType {
    ACKNOWLEDGE(1, false, Mxp.Acknowledge.class),
    KEEPALIVE(2, true, Mxp.Keepalive.class),
    THROTTLE(3, true, Mxp.Throttle.class),
    CHALLENGE_REQUEST(4, true, Mxp.ChallengeRequest.class),
    CHALLENGE_RESPONSE(5, true, Mxp.ChallengeResponse.class),
    JOIN_REQUEST(10, true, Mxp.JoinRequest.class),
    JOIN_RESPONSE(11, true, Mxp.JoinResponse.class),
    LEAVE_REQUEST(12, true, Mxp.LeaveRequest.class),
    LEAVE_RESPONSE(13, false, Mxp.LeaveResponse.class),
    INJECT_REQUEST(14, true, Mxp.InjectRequest.class),
    INJECT_RESPONSE(15, true, Mxp.InjectResponse.class),
    MODIFY_REQUEST(16, true, Mxp.ModifyRequest.class),
    MODIFY_RESPONSE(17, true, Mxp.ModifyResponse.class),
    EJECT_REQUEST(18, true, Mxp.EjectRequest.class),
    EJECT_RESPONSE(19, true, Mxp.EjectResponse.class),
    INTERACT_REQUEST(20, true, Mxp.InteractRequest.class),
    INTERACT_RESPONSE(21, true, Mxp.InteractResponse.class),
    EXAMINE_REQUEST(22, true, Mxp.ExamineRequest.class),
    EXAMINE_RESPONSE(23, true, Mxp.ExamineResponse.class),
    LIST_BUBBLES_REQUEST(25, true, Mxp.ListBubblesRequest.class),
    LIST_BUBBLES_RESPONSE(26, true, Mxp.ListBubblesResponse.class),
    ATTACH_REQUEST(30, true, Mxp.AttachRequest.class),
    ATTACH_RESPONSE(31, true, Mxp.AttachResponse.class),
    DETACH_REQUEST(32, true, Mxp.DetachRequest.class),
    DETACH_RESPONSE(33, false, Mxp.DetachResponse.class),
    HANDOVER_REQUEST(34, true, Mxp.HandoverRequest.class),
    HANDOVER_RESPONSE(35, true, Mxp.HandoverResponse.class),
    PERCEPTION_EVENT(40, true, Mxp.PerceptionEvent.class),
    MOVEMENT_EVENT(41, false, Mxp.MovementEvent.class),
    DISAPPEARANCE_EVENT(45, true, Mxp.DisappearanceEvent.class),
    HANDOVER_EVENT(53, true, Mxp.HandoverEvent.class),
    ACTION_EVENT(60, true, Mxp.ActionEvent.class),
    SYNCHRONIZATION_BEGIN_EVENT(70, true, Mxp.SynchronizationBeginEvent.class),
    SYNCHRONIZATION_END_EVENT(71, true, Mxp.SynchronizationEndEvent.class),
    IDENTIFY_REQUEST(80, true, Mxp.IdentifyRequest.class),
    IDENTIFY_RESPONSE(81, true, Mxp.IdentifyResponse.class),
    SCHEMA_TABLE(128, true, Extension.SchemaTable.class),
    ENTITY_INJECT_REQUEST(129, true, Extension.EntityInjectRequest.class),
    PATCH_REQUEST(130, true, Extension.PatchRequest.class),
    ENTITY_HANDOVER_REQUEST(131, true, Extension.EntityHandoverRequest.class),
    HANDOVER_CONFIRMATION(132, true, Extension.HandoverConfirmation.class),
    REFUSAL(133, true, Extension.Refusal.class),
    ENTITY_PERCEPTION_EVENT(140, true, Extension.EntityPerceptionEvent.class),
    INJECTION_EVENT(141, true, Extension.InjectionEvent.class),
    MODIFICATION_EVENT(142, true, Extension.ModificationEvent.class),
    EJECTION_EVENT(143, true, Extension.EjectionEvent.class),
    INTERACTION_EVENT(144, true, Extension.InteractionEvent.class),
    EXAMINATION_EVENT(145, true, Extension.ExaminationEvent.class),
    ENTITY_HANDOVER_EVENT(146, true, Extension.EntityHandoverEvent.class),
    OWNED_ACTION_EVENT(147, true, Extension.OwnedActionEvent.class),
    SECURE_ADDRESS_EVENT(148, true, Extension.SecureAddressEvent.class),
    CORRECTION_EVENT(149, true, Extension.CorrectionEvent.class),
    MOVEMENT_BATCH_EVENT(150, false, Extension.MovementBatchEvent.class),
    TELEMETRY_EVENT(151, false, Extension.TelemetryEvent.class),
    AFTER(134, false, Extension.After.class),
    ADDRESS_KEY(135, true, Extension.AddressKey.class),
    ADDRESS_CHALLENGE(136, false, Extension.AddressChallenge.class),
    ADDRESS_PROOF(137, false, Extension.AddressProof.class),
    POSES_LOST(138, false, Extension.PosesLost.class),
    PACKED_PERCEPTION_EVENT(152, true, Extension.EntityPerceptionEvent.class),
    PACKED_INJECTION_EVENT(153, true, Extension.InjectionEvent.class);

    private static final @Nullable MessageType[] BY_CODE = new MessageType[256];
    private static final Map<Class<?>, MessageType> BY_RECORD = new HashMap<>();

    static {
        for (MessageType type : values()) {
            BY_CODE[type.code] = type;
            BY_RECORD.putIfAbsent(type.record, type);
        }
    }

    private final int code;
    private final boolean guaranteed;
    private final Class<? extends Message> record;

    MessageType(int code, boolean guaranteed, Class<? extends Message> record) {
        this.code = code;
        this.guaranteed = guaranteed;
        this.record = record;
    }

    /** The type with a code from 0 to 255, or null if there is none. */
    public static @Nullable MessageType ofCode(int code) {
        return BY_CODE[code];
    }

    static MessageType of(Class<?> record) {
        return requireNonNull(BY_RECORD.get(record));
    }

    public int code() {
        return code;
    }

    public boolean guaranteed() {
        return guaranteed;
    }

    /** Whether it belongs to vwip's extension and not to 0.5. */
    public boolean extension() {
        return code >= 128;
    }

    /** Whether it only keeps a session working, and says nothing about the world. */
    public boolean isSessionControl() {
        return code <= CHALLENGE_RESPONSE.code || (code >= AFTER.code && code <= POSES_LOST.code);
    }

    /** Whether it may be the first frame of a session. */
    public boolean opens() {
        return this == JOIN_REQUEST || this == ATTACH_REQUEST;
    }

    /** Whether it is another type's message in fewer bytes. It decodes as that type, which {@link #unpacked} gives. */
    public boolean isPacked() {
        return this == PACKED_PERCEPTION_EVENT || this == PACKED_INJECTION_EVENT;
    }

    /** The type that carries its messages in fewer bytes, or itself. */
    public MessageType packed() {
        return switch (this) {
            case ENTITY_PERCEPTION_EVENT -> PACKED_PERCEPTION_EVENT;
            case INJECTION_EVENT -> PACKED_INJECTION_EVENT;
            default -> this;
        };
    }

    /** The type that its messages have once they are decoded. */
    public MessageType unpacked() {
        return isPacked() ? of(record) : this;
    }

    /** The record that its messages are. */
    public Class<? extends Message> messageClass() {
        return record;
    }

    /**
     * Reads a whole body.
     *
     * @throws WireException if it is short, too long or malformed
     */
    public Message decode(byte[] bytes, int offset, int length) {
        if (isPacked()) {
            byte[] body = PackedObject.unpack(bytes, offset, length);
            return unpacked().decode(body, 0, body.length);
        }
        return new MessageDecoder(bytes, offset, length).message(this, record);
    }
}
