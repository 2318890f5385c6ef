package dev.vwip.wire;

import static dev.vwip.wire.codec.WireField.Kind.FIXED_BYTES;
import static dev.vwip.wire.codec.WireField.Kind.INLINE;
import static dev.vwip.wire.codec.WireField.Kind.REPEATED;
import static dev.vwip.wire.codec.WireField.Kind.U8;

import dev.vwip.wire.Message.Response;
import dev.vwip.wire.codec.As;
import dev.vwip.wire.codec.Str;
import java.util.List;
import java.util.UUID;

/** The 36 messages of MXP 0.5. An {@code int} is a u32 unless it is marked, and a {@code long} is a time. */
public final class Mxp {
    private Mxp() {}

    public record Acknowledge(
            @As(value = REPEATED, size = 4) List<Integer> packetIds) implements Message {}

    public record Keepalive() implements Message {}

    public record Throttle(int bytesPerSecond) implements Message {}

    public record ChallengeRequest(
            @As(value = FIXED_BYTES, size = 64) byte[] data) implements Message {}

    public record ChallengeResponse(
            @As(value = FIXED_BYTES, size = 64) byte[] data) implements Message {}

    public record JoinRequest(
            UUID bubbleId,
            UUID avatarId,
            @Str(40) String bubbleName,
            @Str(28) String locationName,
            @Str(32) String identifier,
            @Str(32) String secret,
            long time,
            @Str(50) String identityProviderUrl,
            Program program)
            implements Message {
        /** The location at which one of our bubbles shows a participant all that is in its range, with no need of an avatar. */
        public static final String EVERYWHERE = "*";
    }

    public record JoinResponse(
            int requestId,
            @As(U8) int failureCode,
            UUID bubbleId,
            UUID participantId,
            UUID avatarId,
            @Str(40) String bubbleName,
            @Str(50) String assetUrl,
            float range,
            float perceptionRange,
            long time,
            Program program)
            implements Response {}

    public record LeaveRequest() implements Message {}

    public record LeaveResponse(int requestId, @As(U8) int failureCode) implements Response {}

    public record InjectRequest(ObjectState object) implements Message {}

    public record InjectResponse(int requestId, @As(U8) int failureCode) implements Response {}

    public record ModifyRequest(ObjectState object) implements Message {}

    public record ModifyResponse(int requestId, @As(U8) int failureCode) implements Response {}

    public record EjectRequest(UUID objectId) implements Message {}

    public record EjectResponse(int requestId, @As(U8) int failureCode) implements Response {}

    public record InteractRequest(@As(INLINE) Interaction interaction) implements Message {}

    public record InteractResponse(
            int requestId,
            @As(U8) int failureCode,
            @As(INLINE) Interaction interaction) implements Response {}

    public record ExamineRequest(UUID objectId, int objectIndex) implements Message {}

    public record ExamineResponse(int requestId, @As(U8) int failureCode, ObjectState object) implements Response {}

    public record ListBubblesRequest(@As(U8) int listType) implements Message {
        public static final int HOSTED = 0;
        public static final int LINKED = 1;
        public static final int CONNECTED = 2;
    }

    public record ListBubblesResponse(
            @As(value = REPEATED, size = 255) List<BubbleInfo> bubbles) implements Message {}

    public record AttachRequest(UUID targetBubbleId, BubbleInfo bubble, Program program) implements Message {}

    public record AttachResponse(int requestId, @As(U8) int failureCode, BubbleInfo bubble, Program program)
            implements Response {}

    public record DetachRequest() implements Message {}

    public record DetachResponse(int requestId, @As(U8) int failureCode) implements Response {}

    public record HandoverRequest(UUID sourceBubbleId, UUID targetBubbleId, ObjectState object) implements Message {}

    public record HandoverResponse(int requestId, @As(U8) int failureCode) implements Response {}

    public record PerceptionEvent(ObjectState object) implements Message {}

    public record MovementEvent(int objectIndex, Vec3 location, Quat orientation) implements Message {}

    public record DisappearanceEvent(int objectIndex) implements Message {}

    public record HandoverEvent(UUID sourceBubbleId, UUID targetBubbleId, ObjectState object) implements Message {}

    public record ActionEvent(@Str(20) String name, UUID sourceObjectId, float radius, Payload payload)
            implements Message {}

    public record SynchronizationBeginEvent(int objectCount) implements Message {}

    public record SynchronizationEndEvent() implements Message {}

    public record IdentifyRequest(
            UUID participantId,
            @Str(20) String identityType,
            @Str(219) String identity) implements Message {}

    public record IdentifyResponse(int requestId, @As(U8) int failureCode) implements Response {}
}
