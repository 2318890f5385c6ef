package dev.vwip.capture.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.capture.decode.BodyField;
import dev.vwip.capture.decode.BodyLayout;
import dev.vwip.capture.decode.FlowReassembler;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.WireException;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.PackedMovements;
import dev.vwip.wire.codec.PackedObject;
import dev.vwip.wire.codec.WireField.Kind;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** Turns the JSON form of a body into its bytes, by its layout. */
public final class BodyEncoder {
    private final PayloadResolver payloads;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final byte[] number = new byte[8];

    public BodyEncoder(PayloadResolver payloads) {
        this.payloads = payloads;
    }

    byte[] encode(MessageType type, LineValue body) {
        BodyLayout layout = BodyLayout.of(type);
        if (layout.describesObject) {
            payloads.resolve(body);
        }
        out.reset();
        group(layout.body, body);
        byte[] bytes = out.toByteArray();
        if (type == MessageType.SCHEMA_TABLE) {
            payloads.learn(body.key("table"));
        }
        return type.isPacked() ? PackedObject.pack(bytes) : bytes;
    }

    private void field(BodyField field, LineValue value) {
        switch (field.kind) {
            case U8, U32, TIME -> little(value.unsigned(8 * field.size), field.size);
            case F32 -> little(Float.floatToRawIntBits(value.decimal()), 4);
            case VEC3, QUAT -> vector(value, field.size / 4);
            case UUID -> uuid(value.uuid());
            case STR -> string(value, field.size);
            case FIXED_BYTES -> fixedBytes(value, field.size);
            case BYTES -> counted(value.base64());
            case TEXT -> counted(value.text().getBytes(UTF_8));
            case GROUP, INLINE, OPTIONALS -> group(field, value);
            case REPEATED -> value.elements().forEach(element -> padded(field, element));
            case PACKED_MOVEMENTS -> movements(value);
        }
        if (out.size() > FlowReassembler.MAX_MESSAGE_BYTES) {
            throw value.wrong("a message may have 4 MiB at most");
        }
    }

    private void group(BodyField field, LineValue value) {
        value.object(keys(field));
        if (field.payload) {
            PayloadResolver.resolveText(value);
            payloads.checkFields(value);
        }
        int mask = 0;
        for (int i = 0; i < field.parts.length; i++) {
            mask |= field.kind != Kind.OPTIONALS
                            || value.key(field.parts[i].key).given()
                    ? 1 << i
                    : 0;
        }
        little(mask, field.kind == Kind.OPTIONALS ? 4 : 0);
        for (int i = 0; i < field.parts.length; i++) {
            if ((mask >>> i & 1) != 0) {
                field(field.parts[i], value.key(field.parts[i].key));
            }
        }
    }

    private static List<String> keys(BodyField group) {
        List<String> keys = new ArrayList<>(group.payload ? List.of("text", "state", "message", "fields") : List.of());
        for (BodyField part : group.parts) {
            keys.addAll(part.delta ? List.of(part.key, "changes") : List.of(part.key));
        }
        return keys;
    }

    private void vector(LineValue value, int components) {
        List<LineValue> elements = value.elements();
        if (value.given()
                && (elements.size() != components || !elements.stream().allMatch(LineValue::given))) {
            throw value.expected("a list of " + components + " numbers");
        }
        for (int i = 0; i < components; i++) {
            little(value.given() ? Float.floatToRawIntBits(elements.get(i).decimal()) : 0, 4);
        }
    }

    private void uuid(UUID id) {
        little(Long.reverseBytes(id.getMostSignificantBits()), 8);
        little(Long.reverseBytes(id.getLeastSignificantBits()), 8);
    }

    private void string(LineValue value, int size) {
        byte[] text = value.text().getBytes(UTF_8);
        if (text.length > size) {
            throw value.wrong("the text takes " + text.length + " bytes of UTF-8, and the field holds " + size);
        }
        if (value.text().indexOf(0) >= 0) {
            throw value.wrong("the text holds a zero byte, which would end it");
        }
        out.writeBytes(Arrays.copyOf(text, size));
    }

    private void fixedBytes(LineValue value, int size) {
        byte[] bytes = value.given() ? value.base64() : new byte[size];
        if (bytes.length != size) {
            throw value.wrong("has " + bytes.length + " bytes, and must have " + size);
        }
        out.writeBytes(bytes);
    }

    private void counted(byte[] bytes) {
        little(bytes.length, 4);
        out.writeBytes(bytes);
    }

    private void padded(BodyField list, LineValue element) {
        int end = out.size() + list.size;
        field(list.parts[0], element);
        out.writeBytes(new byte[end - out.size()]);
    }

    private void movements(LineValue list) {
        BodyEncoder single = new BodyEncoder(payloads);
        List<Mxp.MovementEvent> movements = new ArrayList<>();
        for (LineValue element : list.elements()) {
            byte[] body = single.encode(MessageType.MOVEMENT_EVENT, element);
            movements.add((Mxp.MovementEvent) MessageType.MOVEMENT_EVENT.decode(body, 0, body.length));
        }
        try {
            out.writeBytes(PackedMovements.pack(movements));
        } catch (WireException e) {
            throw list.wrong(e.problem());
        }
    }

    private void little(long value, int bytes) {
        Bytes.putI64(number, 0, value);
        out.write(number, 0, bytes);
    }
}
