package dev.vwip.wire.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.WireException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads a message body by its layout. */
public final class MessageDecoder {
    /** Ids that were read lately. Threads may race for a place, since any id that is found there is whole. */
    private static final @Nullable UUID[] RECENT_IDS = new UUID[1 << 16];

    private final ByteBuffer in;

    public MessageDecoder(byte[] bytes, int offset, int length) {
        in = ByteBuffer.wrap(bytes, offset, length).slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    public Message message(MessageType type, Class<? extends Message> record) {
        Message message = (Message) group(record, -1);
        if (in.hasRemaining()) {
            throw new WireException(in.position(), "body", in.remaining() + " bytes are left over after a " + type);
        }
        return message;
    }

    private Object group(Class<?> record, int present) {
        RecordBinding binding = RecordBinding.of(record);
        @Nullable Object[] values = new Object[binding.fields.size()];
        for (int i = 0; i < values.length; i++) {
            WireField field = binding.fields.get(i);
            try {
                values[i] = (present >>> i & 1) == 0 ? null : value(field, binding.valueType(i));
            } catch (WireException e) {
                throw field.kind() == WireField.Kind.INLINE ? e : e.within(field.key());
            }
        }
        return binding.create(values);
    }

    private Object value(WireField field, Class<?> type) {
        if (field.kind() != WireField.Kind.REPEATED) {
            need(field.size());
        }
        return switch (field.kind()) {
            case U8 -> Byte.toUnsignedInt(in.get());
            case U32 -> in.getInt();
            case F32 -> in.getFloat();
            case TIME -> in.getLong();
            case UUID -> shared(new UUID(Long.reverseBytes(in.getLong()), Long.reverseBytes(in.getLong())));
            case VEC3 -> shared(new Vec3(in.getFloat(), in.getFloat(), in.getFloat()), Vec3.ZERO);
            case QUAT -> shared(new Quat(in.getFloat(), in.getFloat(), in.getFloat(), in.getFloat()), Quat.ZERO);
            case STR -> fixedString(bytes(field.size()));
            case FIXED_BYTES -> bytes(field.size());
            case BYTES -> bytes(length());
            case TEXT -> new String(bytes(length()), UTF_8);
            case GROUP, INLINE -> group(type, -1);
            case OPTIONALS -> group(type, mask(field.parts().size()));
            case REPEATED -> repeated(field, type);
            case PACKED_MOVEMENTS -> PackedMovements.unpack(bytes(in.remaining()));
        };
    }

    /** Most objects leave most fields zero, and a bubble may hold a million of them. */
    private static Object shared(Object value, Object usual) {
        return value.equals(usual) ? usual : value;
    }

    /** The participants of one process see the same ids, and one copy of each stays in the processor's cache. */
    private static UUID shared(UUID id) {
        int place = id.hashCode() & (RECENT_IDS.length - 1);
        UUID recent = RECENT_IDS[place];
        if (id.equals(recent)) {
            return recent;
        }
        RECENT_IDS[place] = id;
        return id;
    }

    private List<Object> repeated(WireField field, Class<?> type) {
        List<Object> elements = new ArrayList<>();
        while (in.hasRemaining()) {
            int start = in.position();
            elements.add(value(field.parts().get(0), type));
            in.position(Math.min(start + field.size(), in.limit()));
        }
        return List.copyOf(elements);
    }

    private int mask(int parts) {
        need(4);
        int mask = in.getInt();
        if (mask >>> parts != 0) {
            throw new WireException(in.position() - 4, "", "the mask names a part that does not exist");
        }
        return mask;
    }

    private int length() {
        need(4);
        int length = in.getInt();
        need(Integer.toUnsignedLong(length));
        return length;
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    private void need(long bytes) {
        if (bytes > in.remaining()) {
            throw new WireException(
                    in.position(), "", "needs " + bytes + " bytes, and " + in.remaining() + " are left");
        }
    }

    /** Some peers cut a string inside a character. That becomes {@code ?}, so that the string still fits its field. */
    private static String fixedString(byte[] bytes) {
        int end = 0;
        while (end < bytes.length && bytes[end] != 0) {
            end++;
        }
        try {
            return UTF_8.newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .replaceWith("?")
                    .decode(ByteBuffer.wrap(bytes, 0, end))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new IllegalStateException(e);
        }
    }
}
