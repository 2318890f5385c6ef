package dev.vwip.wire;

import static dev.vwip.wire.codec.WireField.Kind.FIXED_BYTES;
import static dev.vwip.wire.codec.WireField.Kind.INLINE;
import static dev.vwip.wire.codec.WireField.Kind.OPTIONALS;
import static dev.vwip.wire.codec.WireField.Kind.PACKED_MOVEMENTS;
import static dev.vwip.wire.codec.WireField.Kind.REPEATED;
import static dev.vwip.wire.codec.WireField.Kind.U8;

import dev.vwip.wire.Message.Response;
import dev.vwip.wire.codec.As;
import dev.vwip.wire.codec.Str;
import java.util.List;
import java.util.UUID;

/** The messages that vwip adds to MXP 0.5. They go only to a peer that announced {@link #REVISION}. */
public final class Extension {
    /** The {@code program.revision} that announces version 1 of the extension. */
    public static final int REVISION = 0x56570001;

    /** The newest version of the extension, which {@link Program#CURRENT} announces. */
    static final int VERSION = 2;

    private Extension() {}

    /** A {@code .vwt} decoder table, sent once on a connection and before the first object that uses it. */
    public record SchemaTable(byte[] table) implements Message {}

    /** An INJECT_REQUEST with extras; answered by INJECT_RESPONSE. */
    public record EntityInjectRequest(ObjectState object, Extras extras) implements Message {}

    /** A partial MODIFY_REQUEST that takes effect {@code delayMs} from now; answered by MODIFY_RESPONSE. */
    public record PatchRequest(
            UUID objectId, int delayMs, @As(OPTIONALS) Patch patch) implements Message {}

    /** A HANDOVER_REQUEST with extras; answered by HANDOVER_RESPONSE. */
    public record EntityHandoverRequest(UUID sourceBubbleId, UUID targetBubbleId, ObjectState object, Extras extras)
            implements Message {}

    /** Tells the target of a handover that the object's owner knows of it. */
    public record HandoverConfirmation(UUID objectId) implements Message {}

    /** Why a request failed, for people. It comes just before the response. */
    public record Refusal(int requestId, String reason) implements Message {}

    /** Version 2: the datagram that has this frame is handled only after the ones that it names. Not guaranteed itself. */
    public record After(@As(value = REPEATED, size = 4) List<Integer> packetIds) implements Message {}

    /** Version 2: the secret with which a session's opener proves a new address. */
    public record AddressKey(
            @As(value = FIXED_BYTES, size = 16) byte[] key) implements Message {}

    /** Version 2: sent to an address from which a session's id has come for the first time. Not guaranteed. */
    public record AddressChallenge(
            @As(value = FIXED_BYTES, size = 8) byte[] nonce) implements Message {}

    /** Version 2: the first 16 bytes of the nonce's HMAC-SHA256 under the key. Not guaranteed. */
    public record AddressProof(
            @As(value = FIXED_BYTES, size = 16) byte[] signature) implements Message {}

    /** Version 2: the sender could not place a short movement, and needs whole poses. Not guaranteed. */
    public record PosesLost() implements Message {}

    /**
     * Where a bubble takes {@code mxps}. It tells its neighbours of itself, and an owner of the neighbour that it is about
     * to be sent to. Version 2.
     *
     * @param address an IP address; the wildcard means the one that the link comes from
     * @param certifiedName a name that the bubble's certificate is valid for; empty means the IP address
     */
    public record SecureAddressEvent(UUID bubbleId, @Str(40) String address, int port, String certifiedName)
            implements Message {}

    /**
     * Version 2: the bubble has set the pose of an object of the receiver's. The receiver takes it as its own, and repeats it
     * in a guaranteed MOVEMENT_EVENT; until then its movements of that object are dropped.
     */
    public record CorrectionEvent(int objectIndex, Vec3 location, Quat orientation) implements Message {}

    /** An object has come into view, or this is the whole of its newest state. */
    public record EntityPerceptionEvent(ObjectState object, Extras extras) implements Message {}

    /** An object has been injected in view. */
    public record InjectionEvent(ObjectState object, Extras extras) implements Message {}

    /** An object in view has changed. */
    public record ModificationEvent(
            int objectIndex,
            long changedAt,
            int timeToCompleteMs,
            @As(OPTIONALS) Patch patch) implements Message {}

    /** An object in view has been ejected. */
    public record EjectionEvent(int objectIndex, UUID objectId) implements Message {}

    /** Someone interacts with the receiver's object; answered by INTERACT_RESPONSE. */
    public record InteractionEvent(@As(INLINE) Interaction interaction) implements Message {}

    /** The answer to an EXAMINE_REQUEST that succeeded. */
    public record ExaminationEvent(int requestId, @As(U8) int failureCode, ObjectState object, Extras extras)
            implements Response {}

    /**
     * An object now lives in the bubble {@code target}, whose port is the one that participants join. Where the
     * target is the source itself, the receiver has been given the object.
     */
    public record EntityHandoverEvent(UUID sourceBubbleId, BubbleInfo target, ObjectState object, Extras extras)
            implements Message {}

    /** An ACTION_EVENT with the id of the acting object's owner. */
    public record OwnedActionEvent(UUID ownerId, @As(INLINE) Mxp.ActionEvent action) implements Message {}

    /** Movements to the nearest centimetre and degree, in rising order of index. Not guaranteed. */
    public record MovementBatchEvent(@As(PACKED_MOVEMENTS) List<Mxp.MovementEvent> movements) implements Message {}

    /** An opaque frame, such as voice, for those within {@code radius} of the object. Not guaranteed. */
    public record TelemetryEvent(int objectIndex, @Str(8) String channel, int sequence, float radius, byte[] data)
            implements Message {
        /** The most data in one frame, so that it travels in one datagram. */
        public static final int MAX_DATA_BYTES = 1200;
    }
}
