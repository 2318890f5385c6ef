package dev.vwip.generate;

import static dev.vwip.generate.ValueDump.hex;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.schema.Type;
import dev.vwip.table.Table;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Answers the requests that {@link ConformanceCases} describes, with the generated Java. */
final class JavaDriver {
    private final ClassLoader generated;
    private final Map<String, Table> tables = new HashMap<>();

    JavaDriver(ClassLoader generated) {
        this.generated = generated;
    }

    String answer(String request) {
        try {
            return answer(request.split(" ", -1));
        } catch (BadInputException e) {
            return ConformanceCases.REFUSED;
        } catch (InvocationTargetException e) {
            return e.getCause() instanceof BadInputException ? ConformanceCases.REFUSED : "" + e.getCause();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private String answer(String[] words) throws ReflectiveOperationException {
        String id = words[1];
        return switch (words[0]) {
            case "table" -> {
                tables.put(id, Table.fromBytes(bytes(words[2])));
                yield tables.get(id).fingerprint().toString();
            }
            case "apply" -> hex(tables.get(id).apply(bytes(words[2]), bytes(words[3])));
            case "project" -> hex(tables.get(id).project(tables.get(words[2]), bytes(words[3])));
            case "decode" -> dump(decode(id, words[2]));
            case "decodeFrom" ->
                dump(type(id).getMethod("decodeFrom", Table.class, byte[].class)
                        .invoke(null, tables.get(words[2]), bytes(words[3])));
            case "recode" -> encode(decode(id, words[2]));
            default -> encode(type(id).getConstructor().newInstance());
        };
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex);
    }

    private Class<?> type(String id) throws ClassNotFoundException {
        return generated.loadClass(id.substring(id.indexOf(':') + 1));
    }

    private Object decode(String id, String payload) throws ReflectiveOperationException {
        return type(id).getMethod("decode", byte[].class).invoke(null, (Object) bytes(payload));
    }

    /** Both forms of {@code encode}; the second into an array that has no byte to spare. */
    private static String encode(Object entity) throws ReflectiveOperationException {
        byte[] payload = (byte[]) entity.getClass().getMethod("encode").invoke(entity);
        byte[] out = new byte[3 + payload.length];
        Object length =
                entity.getClass().getMethod("encode", byte[].class, int.class).invoke(entity, out, 3);
        assertThat(length).isEqualTo(payload.length);
        assertThat(hex(out)).isEqualTo("000000" + hex(payload));
        return hex(payload);
    }

    private static String dump(Object entity) throws ReflectiveOperationException {
        return dump(
                ((Table) entity.getClass().getField("TABLE").get(null)).schema().root(), entity);
    }

    private static String dump(Group root, Object shape) throws ReflectiveOperationException {
        List<Property> properties = ValueDump.inNidOrder(root);
        List<Field> fields = Arrays.stream(shape.getClass().getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .toList();
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).setAccessible(true);
            Object value = fields.get(i).get(shape);
            if (i < properties.size() && value != null) {
                parts.add(dump(properties.get(i).type(), value));
            } else if (Boolean.TRUE.equals(value)) {
                parts.add("true");
            }
        }
        return ValueDump.parts(parts);
    }

    @SuppressWarnings("EnumOrdinal")
    private static String dump(Type type, Object value) throws ReflectiveOperationException {
        List<String> parts = new ArrayList<>();
        if (type instanceof Type.Struct struct) {
            return dump(struct.root(), value);
        } else if (value instanceof Enum<?> constant) {
            return "e" + constant.ordinal();
        } else if (value instanceof byte[] bytes) {
            return "b" + hex(bytes);
        } else if (type == Type.Plain.BOOL || type == Type.Plain.INT64) {
            return value.toString();
        } else if (type == Type.Plain.UINT64) {
            return Long.toUnsignedString((Long) value);
        } else if (value instanceof Number number) {
            return ValueDump.number(
                    type == Type.Plain.COLOR ? (double) Integer.toUnsignedLong((Integer) value) : number.doubleValue());
        } else if (value instanceof List<?> list) {
            for (Object element : list) {
                parts.add(dump(type.innermost(), element));
            }
        } else if (value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                parts.add(dump(Type.Plain.STRING, entry.getKey()) + "," + dump(type.innermost(), entry.getValue()));
            }
        } else if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                parts.add(ValueDump.number(Array.getDouble(value, i)));
            }
        } else {
            return ValueDump.text(value.toString());
        }
        return ValueDump.parts(parts);
    }
}
