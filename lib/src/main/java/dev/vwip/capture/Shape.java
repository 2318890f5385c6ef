package dev.vwip.capture;

import dev.vwip.wire.MessageType;
import dev.vwip.wire.PackedMovements;
import org.jspecify.annotations.Nullable;

/** What is worked out once from a message type's layout. */
final class Shape {
    private static final @Nullable Shape[] BY_CODE = new Shape[256];

    final Slot body;
    /** Its keys in a JSON line, from {@code type} to the colon after {@code id}. */
    final byte[] json;
    /** Whether it holds an object, or a patch to one. */
    final boolean describesObject;
    /** Whether a response is due. */
    final boolean asks;
    /** Whether it begins with the id of the request that it answers. */
    final boolean answers;

    private final MessageType type;
    private final int leastBytes;
    private final boolean fixed;

    private Shape(MessageType type) {
        this.type = type;
        body = Slot.body(type.layout());
        json = new Output()
                .put(",\"type\":")
                .quoted(type.name())
                .put(",\"id\":")
                .toByteArray();
        describesObject = has("object") || has("patch");
        asks = type.name().endsWith("_REQUEST") || type == MessageType.INTERACTION_EVENT;
        answers = has("request_id") && has("failure_code");
        leastBytes = body.leastBytes();
        fixed = body.isFixed();
    }

    /** Threads may race here: a shape's fields are final, and two of them are alike. */
    static Shape of(MessageType type) {
        Shape shape = BY_CODE[type.code()];
        if (shape == null) {
            shape = new Shape(type);
            BY_CODE[type.code()] = shape;
        }
        return shape;
    }

    boolean allows(int bodyBytes) {
        return fixed ? bodyBytes == leastBytes : bodyBytes >= leastBytes;
    }

    /** Throws the codec's own exception on a malformed body. The frequent types are passed without building them. */
    void check(byte[] bytes, int start, int length) {
        if (type == MessageType.MOVEMENT_BATCH_EVENT) {
            PackedMovements batch = new PackedMovements().wrap(bytes, start, length);
            for (boolean more = true; more; ) {
                more = batch.next();
            }
        } else if (fixed ? length != leastBytes : type != MessageType.ACKNOWLEDGE || length % 4 != 0) {
            type.decode(bytes, start, length);
        }
    }

    private boolean has(String key) {
        for (Slot part : body.parts) {
            if (part.key.equals(key)) {
                return true;
            }
        }
        return false;
    }
}
