package dev.vwip.wire.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.WireException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** Writes a message body by its layout. */
public final class MessageEncoder {
    private ByteBuffer out = ByteBuffer.allocate(320).order(ByteOrder.LITTLE_ENDIAN);

    public byte[] message(Message message) {
        group(message, false);
        return Arrays.copyOf(out.array(), out.position());
    }

    private void group(Object record, boolean masked) {
        RecordBinding binding = RecordBinding.of(record.getClass());
        int maskAt = out.position();
        int mask = 0;
        room(4).position(maskAt + (masked ? 4 : 0));
        for (int i = 0; i < binding.fields.size(); i++) {
            Object value = binding.get(record, i);
            if (value != null || !masked) {
                mask |= 1 << i;
                named(binding.fields.get(i), requireNonNull(value));
            }
        }
        if (masked) {
            out.putInt(maskAt, mask);
        }
    }

    private void named(WireField field, Object value) {
        try {
            value(field, value);
        } catch (WireException e) {
            throw field.kind() == WireField.Kind.INLINE ? e : e.within(field.key());
        }
    }

    private void value(WireField field, Object value) {
        room(field.size());
        switch (field.kind()) {
            case U8 -> u8((Integer) value);
            case U32 -> out.putInt((Integer) value);
            case F32 -> out.putFloat((Float) value);
            case TIME -> out.putLong((Long) value);
            case UUID -> uuid((UUID) value);
            case VEC3 -> vec3((Vec3) value);
            case QUAT -> quat((Quat) value);
            case STR -> fixedString((String) value, field.size());
            case FIXED_BYTES -> fixedBytes((byte[]) value, field.size());
            case BYTES -> counted((byte[]) value);
            case TEXT -> counted(((String) value).getBytes(UTF_8));
            case GROUP, INLINE -> group(value, false);
            case OPTIONALS -> group(value, true);
            case REPEATED -> ((List<?>) value).forEach(element -> padded(field, element));
            case PACKED_MOVEMENTS ->
                raw(PackedMovements.pack(((List<?>) value)
                        .stream().map(Mxp.MovementEvent.class::cast).toList()));
        }
    }

    private void u8(int value) {
        if (value >>> 8 != 0) {
            throw unfit(value + " is outside 0 to 255");
        }
        out.put((byte) value);
    }

    private void uuid(UUID id) {
        out.putLong(Long.reverseBytes(id.getMostSignificantBits()))
                .putLong(Long.reverseBytes(id.getLeastSignificantBits()));
    }

    private void vec3(Vec3 v) {
        out.putFloat(v.x()).putFloat(v.y()).putFloat(v.z());
    }

    private void quat(Quat q) {
        out.putFloat(q.x()).putFloat(q.y()).putFloat(q.z()).putFloat(q.w());
    }

    private void fixedString(String text, int size) {
        byte[] bytes = text.getBytes(UTF_8);
        if (bytes.length > size) {
            throw unfit("the text takes " + bytes.length + " bytes of UTF-8, and the field holds " + size);
        }
        if (text.indexOf(0) >= 0) {
            throw unfit("the text holds a zero byte, which would end it");
        }
        out.put(Arrays.copyOf(bytes, size));
    }

    private void fixedBytes(byte[] bytes, int size) {
        if (bytes.length != size) {
            throw unfit("has " + bytes.length + " bytes, and must have " + size);
        }
        out.put(bytes);
    }

    private void counted(byte[] bytes) {
        room(4).putInt(bytes.length);
        raw(bytes);
    }

    private void raw(byte[] bytes) {
        room(bytes.length).put(bytes);
    }

    private void padded(WireField list, Object element) {
        int end = out.position() + list.size();
        value(list.parts().get(0), element);
        raw(new byte[end - out.position()]);
    }

    private ByteBuffer room(int bytes) {
        if (out.remaining() < bytes) {
            out = ByteBuffer.allocate(out.capacity() * 2 + bytes)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(out.flip());
        }
        return out;
    }

    private WireException unfit(String problem) {
        return new WireException(out.position(), "", problem);
    }
}
