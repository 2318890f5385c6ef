package dev.vwip.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.schema.Type;
import dev.vwip.table.Elements;
import dev.vwip.table.Field;
import dev.vwip.table.State;
import dev.vwip.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A payload's values as the library reads them, in a text that each language can make of its own objects. Values stand in
 * the order of their nids, with no names. An integer of 64 bits is decimal, and any other number the bits of a float64.
 */
final class ValueDump {
    private ValueDump() {}

    /** TypeScript shows an enum's word, and the others its place. */
    static String inLanguage(String dump, TargetLanguage language) {
        return dump.replaceAll("<(e\\d+) (s\\p{XDigit}+)>", language == TargetLanguage.TYPESCRIPT ? "$2" : "$1");
    }

    static String of(Table table, byte[] payload) {
        table.check(payload);
        return group(table.schema().root(), table.newState().read(payload), table::field);
    }

    static List<Property> inNidOrder(Group root) {
        return root.allProperties().stream()
                .sorted(Comparator.comparingInt(Property::nid))
                .toList();
    }

    private static String group(Group root, State state, IntFunction<Field> fields) {
        List<String> parts = new ArrayList<>();
        for (Property property : inNidOrder(root)) {
            Field field = fields.apply(property.nid());
            if (state.has(field)) {
                parts.add(value(property.type(), state, field));
            }
        }
        if (state.isRedacted()) {
            parts.add("true");
        }
        return parts(parts);
    }

    private static String value(Type type, State state, Field field) {
        List<String> parts = new ArrayList<>();
        if (type instanceof Type.Plain plain) {
            return plain(plain, state, field);
        } else if (type instanceof Type.Struct struct) {
            return group(struct.root(), state.getStruct(field), field::member);
        } else if (type instanceof Type.Enumeration) {
            return "<e" + state.getOrdinal(field) + " " + text(state.getString(field)) + ">";
        } else if (type instanceof Type.Range) {
            return number(state.getDouble(field));
        } else if (type instanceof Type.Vector vector && vector.component() instanceof Type.Range) {
            state.getJson(field).forEach(component -> parts.add(number(component.doubleValue())));
        } else if (type.innermost().equals(type)) {
            for (float component :
                    state.getFloats(field, new float[type instanceof Type.Vector vector ? vector.size() : 4])) {
                parts.add(number(component));
            }
        } else {
            for (Elements each = state.elements(field); each.next(); ) {
                if (type instanceof Type.MapOf) {
                    parts.add(text(each.key()));
                }
                parts.add(value(type.innermost(), each.current(), each.field()));
            }
        }
        return parts(parts);
    }

    private static String plain(Type.Plain type, State state, Field field) {
        return switch (type) {
            case BOOL -> Boolean.toString(state.getBoolean(field));
            case INT64 -> Long.toString(state.getLong(field));
            case UINT64 -> Long.toUnsignedString(state.getLong(field));
            case INT8, INT16, INT32, UINT8, UINT16, UINT32, COLOR -> number((double) state.getLong(field));
            case FLOAT32, FLOAT64 -> number(state.getDouble(field));
            case UUID -> text(state.getUuid(field).toString());
            case BYTES, STRING, MESH, ANIMATION, SOUND, JSON -> {
                byte[] bytes = new byte[state.length(field)];
                state.getBytes(field, bytes, 0);
                yield (type == Type.Plain.BYTES ? "b" : "s") + hex(bytes);
            }
        };
    }

    static String parts(List<String> parts) {
        return "[" + String.join(",", parts) + "]";
    }

    static String number(double value) {
        return Double.isNaN(value) ? "NaN" : HexFormat.of().toHexDigits(Double.doubleToRawLongBits(value));
    }

    static String text(String value) {
        return "s" + hex(value.getBytes(UTF_8));
    }

    static String hex(byte[] bytes) {
        return HexFormat.of().formatHex(bytes);
    }
}
