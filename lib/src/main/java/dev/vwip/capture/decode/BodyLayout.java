package dev.vwip.capture.decode;

import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.WireField;
import org.jspecify.annotations.Nullable;

/** What is worked out once from a message type's layout. */
public final class BodyLayout {
    private static final @Nullable BodyLayout[] BY_CODE = new BodyLayout[256];

    public final BodyField body;

    /** Whether it holds an object, or a patch to one. */
    public final boolean describesObject;
    /** Whether a response is due. */
    public final boolean asks;
    /** Whether it begins with the id of the request that it answers. */
    public final boolean answers;

    private final MessageType type;
    private final int leastBytes;
    private final boolean fixed;

    private BodyLayout(MessageType type) {
        this.type = type;
        body = BodyField.body(WireField.layoutOf(type));

        describesObject = has("object") || has("patch");
        asks = type.name().endsWith("_REQUEST") || type == MessageType.INTERACTION_EVENT;
        answers = has("request_id") && has("failure_code");
        leastBytes = body.leastBytes();
        fixed = body.isFixed();
    }

    /** Threads may race here: a layout's fields are final, and two of them are alike. */
    public static BodyLayout of(MessageType type) {
        BodyLayout layout = BY_CODE[type.code()];
        if (layout == null) {
            layout = new BodyLayout(type);
            BY_CODE[type.code()] = layout;
        }
        return layout;
    }

    boolean allows(int bodyBytes) {
        return fixed ? bodyBytes == leastBytes : bodyBytes >= leastBytes || type.isPacked();
    }

    /** Throws the codec's own exception on a malformed body. The frequent types are passed without building them. */
    void check(byte[] bytes, int start, int length) {
        if (fixed ? length != leastBytes : type != MessageType.ACKNOWLEDGE || length % 4 != 0) {
            type.decode(bytes, start, length);
        }
    }

    private boolean has(String key) {
        for (BodyField part : body.parts) {
            if (part.key.equals(key)) {
                return true;
            }
        }
        return false;
    }
}
