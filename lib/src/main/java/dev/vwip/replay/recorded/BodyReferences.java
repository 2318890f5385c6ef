package dev.vwip.replay.recorded;

import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.WireField;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** The ids and the object index in a message body, found by its layout so that no type needs code of its own. */
public final class BodyReferences {
    private final byte[] body;
    private final List<Integer> idOffsets = new ArrayList<>();
    private int indexOffset = -1;

    BodyReferences(MessageType type, byte[] body) {
        this.body = body;
        scan(WireField.layoutOf(type), -1, 0);
    }

    /** The object index, or 0 where there is none. */
    int index() {
        return indexOffset < 0 ? 0 : Bytes.i32(body, indexOffset);
    }

    /** In a request or event about an object, this is the object's id. */
    public UUID firstId() {
        return idAt(idOffsets.get(0));
    }

    /** A copy of the body with other ids and another index. */
    public byte[] rewritten(UnaryOperator<UUID> ids, int index) {
        byte[] copy = body.clone();
        for (int at : idOffsets) {
            UUID id = ids.apply(idAt(at));
            ByteBuffer.wrap(copy)
                    .putLong(at, id.getMostSignificantBits())
                    .putLong(at + 8, id.getLeastSignificantBits());
        }
        if (indexOffset >= 0) {
            Bytes.putI32(copy, indexOffset, index);
        }
        return copy;
    }

    private UUID idAt(int at) {
        ByteBuffer bytes = ByteBuffer.wrap(body);
        return new UUID(bytes.getLong(at), bytes.getLong(at + 8));
    }

    private int scan(List<WireField> fields, int present, int start) {
        int at = start;
        for (int i = 0; i < fields.size(); i++) {
            at = (present >>> i & 1) == 0 ? at : scan(fields.get(i), at);
        }
        return at;
    }

    private int scan(WireField field, int at) {
        if (field.kind() == WireField.Kind.UUID) {
            idOffsets.add(at);
        } else if (field.key().equals("index") || field.key().equals("object_index")) {
            indexOffset = at;
        }
        return switch (field.kind()) {
            case GROUP, INLINE -> scan(field.parts(), -1, at);
            case OPTIONALS -> scan(field.parts(), Bytes.i32(body, at), at + 4);
            case BYTES, TEXT -> at + 4 + Bytes.i32(body, at);
            case REPEATED, PACKED_MOVEMENTS -> body.length;
            default -> at + field.size();
        };
    }
}
