package dev.vwip.wire.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.wire.Ids;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.WireException;
import dev.vwip.wire.codec.WireField.Kind;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The body of an ENTITY_PERCEPTION_EVENT or an INJECTION_EVENT, without the fields that have their usual value. Nothing is
 * rounded, so unpacking gives the same bytes again.
 *
 * <p>Five bytes have a bit for each field that follows; a vector counts as its floats. Whole numbers and lengths are
 * LEB128, and a fixed-width string has a length in place of its padding.
 */
public final class PackedObject {
    private static final List<WireField> FIELDS = WireField.layoutOf(MessageType.INJECTION_EVENT).stream()
            .flatMap(PackedObject::leaves)
            .toList();
    private static final int FIXED_BYTES = IntStream.range(0, FIELDS.size())
            .map(i -> isCounted(i) ? Integer.BYTES : FIELDS.get(i).size())
            .sum();
    private static final int MASK_BYTES = 5;
    private static final int ID = place("id");
    private static final int TYPE_NAME = place("type_name");
    private static final int OWNER = place("owner_id");
    private static final int USERNAME = place("username");
    private static final byte[] AVATAR =
            Arrays.copyOf("Avatar".getBytes(UTF_8), FIELDS.get(TYPE_NAME).size());

    private PackedObject() {}

    private static Stream<WireField> leaves(WireField field) {
        return switch (field.kind()) {
            case GROUP -> field.parts().stream().flatMap(PackedObject::leaves);
            case VEC3, QUAT ->
                Collections.nCopies(field.size() / 4, new WireField(field.key(), Kind.F32, 4, List.of())).stream();
            default -> Stream.of(field);
        };
    }

    private static int place(String key) {
        return FIELDS.stream().map(WireField::key).toList().indexOf(key);
    }

    /** Takes a well-formed body. */
    public static byte[] pack(byte[] body) {
        ByteBuffer in = ByteBuffer.wrap(body).order(ByteOrder.LITTLE_ENDIAN);
        byte[][] values = new byte[FIELDS.size()][];
        Arrays.setAll(
                values, i -> take(in, isCounted(i) ? in.getInt() : FIELDS.get(i).size()));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(new byte[MASK_BYTES]);
        long mask = 0;
        for (int i = 0; i < values.length; i++) {
            if (!Arrays.equals(values[i], usual(i, values))) {
                mask |= 1L << i;
                write(FIELDS.get(i).kind(), values[i], out);
            }
        }
        byte[] packed = out.toByteArray();
        System.arraycopy(littleEndian(mask, MASK_BYTES), 0, packed, 0, MASK_BYTES);
        return packed;
    }

    /** Throws {@link WireException} on a body that is short, too long or malformed. */
    public static byte[] unpack(byte[] bytes, int offset, int length) {
        byte[][] values = readAll(ByteBuffer.wrap(bytes, offset, length).slice());
        // The usual owner follows from fields on both sides of it.
        for (int i = values.length - 1; i >= 0; i--) {
            values[i] = values[i] != null || i == OWNER ? values[i] : usual(i, values);
        }
        ByteBuffer out = ByteBuffer.allocate(FIXED_BYTES + length).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < values.length; i++) {
            byte[] value = values[i] == null ? usual(i, values) : values[i];
            (isCounted(i) ? out.putInt(value.length) : out).put(value);
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    /** A field that is left out stays null. */
    private static byte[][] readAll(ByteBuffer in) {
        byte[][] values = new byte[FIELDS.size()][];
        try {
            long mask = number(take(in, MASK_BYTES));
            if (mask >>> values.length != 0) {
                throw new WireException(0, "", "the mask names a field that does not exist");
            }
            for (int i = 0; i < values.length; i++) {
                if ((mask >>> i & 1) != 0) {
                    values[i] = read(FIELDS.get(i), in);
                }
            }
        } catch (BufferUnderflowException e) {
            throw new WireException(in.position(), "", "the packed object ends inside a field");
        }
        if (in.hasRemaining()) {
            throw new WireException(in.position(), "", in.remaining() + " bytes are left over after a packed object");
        }
        return values;
    }

    private static byte[] usual(int field, byte[][] values) {
        if (field == OWNER) {
            ByteBuffer id = ByteBuffer.wrap(values[ID]);
            UUID owner = Ids.ofParticipant(new String(values[USERNAME], UTF_8), new UUID(id.getLong(), id.getLong()));
            return ByteBuffer.allocate(16)
                    .putLong(owner.getMostSignificantBits())
                    .putLong(owner.getLeastSignificantBits())
                    .array();
        }
        return field == TYPE_NAME
                ? AVATAR
                : new byte[isCounted(field) ? 0 : FIELDS.get(field).size()];
    }

    private static void write(Kind kind, byte[] value, ByteArrayOutputStream out) {
        switch (kind) {
            case U32, TIME -> Leb128.write(number(value), out);
            case STR, TEXT, BYTES -> {
                int length = value.length;
                while (kind == Kind.STR && length > 0 && value[length - 1] == 0) {
                    length--;
                }
                Leb128.write(length, out);
                out.write(value, 0, length);
            }
            default -> out.writeBytes(value);
        }
    }

    private static byte[] read(WireField field, ByteBuffer in) {
        return switch (field.kind()) {
            case U32 -> littleEndian(leb128(field, in, 0xffffffffL), 4);
            case TIME -> littleEndian(leb128(field, in, -1), 8);
            case STR -> Arrays.copyOf(take(in, (int) leb128(field, in, field.size())), field.size());
            case TEXT, BYTES -> take(in, (int) leb128(field, in, in.remaining()));
            default -> take(in, field.size());
        };
    }

    private static boolean isCounted(int field) {
        return FIELDS.get(field).kind() == Kind.TEXT || FIELDS.get(field).kind() == Kind.BYTES;
    }

    private static byte[] take(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    private static long number(byte[] littleEndian) {
        return Bytes.i64(Arrays.copyOf(littleEndian, 8), 0);
    }

    private static byte[] littleEndian(long value, int size) {
        byte[] bytes = new byte[8];
        Bytes.putI64(bytes, 0, value);
        return Arrays.copyOf(bytes, size);
    }

    /** {@code most} is unsigned. */
    private static long leb128(WireField field, ByteBuffer in, long most) {
        OptionalLong value = Leb128.read(in);
        if (value.isEmpty() || Long.compareUnsigned(value.getAsLong(), most) > 0) {
            throw new WireException(in.position(), field.key(), "a number or a length is too large");
        }
        return value.getAsLong();
    }
}
