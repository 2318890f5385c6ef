package dev.vwip.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.wire.Bytes;
import dev.vwip.wire.Field.Kind;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.PackedMovements;
import dev.vwip.wire.WireException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** Turns the JSON form of a body into its bytes, by its layout. */
final class BodyEncoder {
    private final NamedState states;
    private final Output out = new Output();
    private final byte[] number = new byte[8];

    BodyEncoder(NamedState states) {
        this.states = states;
    }

    byte[] encode(MessageType type, Typed body) {
        Shape shape = Shape.of(type);
        if (shape.describesObject) {
            states.resolve(body);
        }
        out.truncate(0);
        group(shape.body, body);
        byte[] bytes = out.toByteArray();
        if (type == MessageType.SCHEMA_TABLE) {
            states.learn(body.key("table"));
        }
        return bytes;
    }

    private void field(Slot slot, Typed value) {
        switch (slot.kind) {
            case U8, U32, TIME -> little(value.unsigned(8 * slot.size), slot.size);
            case F32 -> little(Float.floatToRawIntBits(value.decimal()), 4);
            case VEC3, QUAT -> vector(value, slot.size / 4);
            case UUID -> uuid(value.uuid());
            case STR -> string(value, slot.size);
            case FIXED_BYTES -> fixedBytes(value, slot.size);
            case BYTES -> counted(value.base64());
            case TEXT -> counted(value.text().getBytes(UTF_8));
            case GROUP, INLINE, OPTIONALS -> group(slot, value);
            case REPEATED -> value.elements().forEach(element -> padded(slot, element));
            case PACKED_MOVEMENTS -> movements(value);
        }
        if (out.size() > Reassembly.MAX_MESSAGE_BYTES) {
            throw value.wrong("a message may have 4 MiB at most");
        }
    }

    private void group(Slot slot, Typed value) {
        value.object(keys(slot));
        if (slot.payload) {
            NamedState.resolveText(value);
        }
        int mask = 0;
        for (int i = 0; i < slot.parts.length; i++) {
            mask |= slot.kind != Kind.OPTIONALS || value.key(slot.parts[i].key).given() ? 1 << i : 0;
        }
        little(mask, slot.kind == Kind.OPTIONALS ? 4 : 0);
        for (int i = 0; i < slot.parts.length; i++) {
            if ((mask >>> i & 1) != 0) {
                field(slot.parts[i], value.key(slot.parts[i].key));
            }
        }
    }

    private static List<String> keys(Slot group) {
        List<String> keys = new ArrayList<>(group.payload ? List.of("text", "state") : List.of());
        for (Slot part : group.parts) {
            keys.addAll(part.delta ? List.of(part.key, "changes") : List.of(part.key));
        }
        return keys;
    }

    private void vector(Typed value, int components) {
        List<Typed> elements = value.elements();
        if (value.given()
                && (elements.size() != components || !elements.stream().allMatch(Typed::given))) {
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

    private void string(Typed value, int size) {
        byte[] text = value.text().getBytes(UTF_8);
        if (text.length > size) {
            throw value.wrong("the text takes " + text.length + " bytes of UTF-8, and the field holds " + size);
        }
        if (value.text().indexOf(0) >= 0) {
            throw value.wrong("the text holds a zero byte, which would end it");
        }
        out.put(Arrays.copyOf(text, size));
    }

    private void fixedBytes(Typed value, int size) {
        byte[] bytes = value.given() ? value.base64() : new byte[size];
        if (bytes.length != size) {
            throw value.wrong("has " + bytes.length + " bytes, and must have " + size);
        }
        out.put(bytes);
    }

    private void counted(byte[] bytes) {
        little(bytes.length, 4);
        out.put(bytes);
    }

    private void padded(Slot list, Typed element) {
        int end = out.size() + list.size;
        field(list.parts[0], element);
        out.put(new byte[end - out.size()]);
    }

    private void movements(Typed list) {
        BodyEncoder single = new BodyEncoder(states);
        List<Mxp.MovementEvent> movements = new ArrayList<>();
        for (Typed element : list.elements()) {
            byte[] body = single.encode(MessageType.MOVEMENT_EVENT, element);
            movements.add((Mxp.MovementEvent) MessageType.MOVEMENT_EVENT.decode(body, 0, body.length));
        }
        try {
            out.put(PackedMovements.pack(movements));
        } catch (WireException e) {
            throw list.wrong(e.problem());
        }
    }

    private void little(long value, int bytes) {
        Bytes.putI64(number, 0, value);
        out.put(number, 0, bytes);
    }
}
