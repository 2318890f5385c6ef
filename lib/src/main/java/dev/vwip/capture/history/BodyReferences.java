package dev.vwip.capture.history;

import dev.vwip.capture.decode.BodyField;
import dev.vwip.capture.decode.FieldVisitor;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.WireField;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** The ids and the object index in a message body. A batch of movements has neither. */
public final class BodyReferences extends FieldVisitor {
    private final byte[] body;
    private final List<Integer> idOffsets = new ArrayList<>();
    private int indexOffset = -1;

    public BodyReferences(MessageType type, byte[] body) {
        this.body = body;
        walk(type, body);
    }

    BodyReferences(MessageType type, byte[] bytes, int start, int end) {
        this(type, Arrays.copyOfRange(bytes, start, end));
    }

    /** The object index, or 0 where there is none. */
    public int index() {
        return indexOffset < 0 ? 0 : Bytes.i32(body, indexOffset);
    }

    /** In a request or event about an object, this is the object's id. It is nil where there is none. */
    public UUID firstId() {
        return idOffsets.isEmpty() ? Ids.NIL : uuid(body, idOffsets.get(0));
    }

    public List<UUID> ids() {
        return idOffsets.stream().map(at -> uuid(body, at)).toList();
    }

    /** A copy of the body with other ids and another index. */
    public byte[] rewritten(UnaryOperator<UUID> ids, int index) {
        byte[] copy = body.clone();
        for (int at : idOffsets) {
            UUID id = ids.apply(uuid(body, at));
            ByteBuffer.wrap(copy)
                    .putLong(at, id.getMostSignificantBits())
                    .putLong(at + 8, id.getLeastSignificantBits());
        }
        if (indexOffset >= 0) {
            Bytes.putI32(copy, indexOffset, index);
        }
        return copy;
    }

    @Override
    protected void value(BodyField field, byte[] bytes, int start, int end) {
        if (field.kind == WireField.Kind.UUID) {
            idOffsets.add(start);
        } else if (field.key.equals("index") || field.key.equals("object_index")) {
            indexOffset = start;
        }
    }

    @Override
    protected void movements(BodyField field, byte[] bytes, int start, int end) {}
}
