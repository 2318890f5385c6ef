package dev.vwip.generate.java;

import static dev.vwip.generate.outline.SourceWriter.quote;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.generate.outline.Casing;
import dev.vwip.generate.outline.Outline;
import dev.vwip.generate.outline.Outline.Member;
import dev.vwip.schema.Type;
import dev.vwip.table.PayloadReader;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * One property in Java: its type, and the expressions that read and write it.
 *
 * @param field the name of its field
 * @param scale the name of the constant for its range, or empty where it has none
 */
record JavaValue(Outline outline, JavaImports imports, Member member, String field, String scale) {
    /** The range that a type's numbers are in, if it has one; else some other type. */
    static Type scalar(Type type) {
        return type.innermost() instanceof Type.Vector vector ? vector.component() : type.innermost();
    }

    /** The JDK's own digits differ between its versions. */
    static String literal(double number) {
        return NumberOutput.toString(number, true);
    }

    String quotedName() {
        return quote(member.property().name());
    }

    boolean isPrimitive() {
        return javaClass(member.type()).isPrimitive();
    }

    boolean isFixed() {
        Class<?> type = javaClass(member.type());
        return !(member.isContainer()
                || member.type() instanceof Type.Struct
                || type == String.class
                || type == byte[].class);
    }

    /** The type of its getter and setter. */
    String type() {
        return isPrimitive() ? javaClass(member.type()).getName() : boxed(member.type());
    }

    String fieldType() {
        return member.always() ? type() : boxed(member.type());
    }

    private String boxed(Type type) {
        if (type instanceof Type.ListOf list) {
            return imports.of(List.class) + "<" + boxed(list.element()) + ">";
        } else if (type instanceof Type.MapOf map) {
            return imports.of(Map.class) + "<" + imports.of(String.class) + ", " + boxed(map.element()) + ">";
        } else if (type instanceof Type.Struct || type instanceof Type.Enumeration) {
            return member.typeName();
        }
        Class<?> plain = javaClass(type);
        return plain.isArray()
                ? plain.getSimpleName()
                : imports.of(MethodType.methodType(plain).wrap().returnType());
    }

    /** {@code Object} stands for a list, a map or a generated type. */
    private static Class<?> javaClass(Type type) {
        if (type instanceof Type.Plain plain) {
            return switch (plain) {
                case BOOL -> boolean.class;
                case INT8, INT16, INT32, UINT8, UINT16, COLOR -> int.class;
                case UINT32, INT64, UINT64 -> long.class;
                case FLOAT32 -> float.class;
                case FLOAT64 -> double.class;
                case UUID -> UUID.class;
                case BYTES -> byte[].class;
                case STRING, MESH, ANIMATION, SOUND, JSON -> String.class;
            };
        } else if (type instanceof Type.Vector vector) {
            return javaClass(vector.component()).arrayType();
        }
        return type instanceof Type.Quat ? float[].class : type instanceof Type.Range ? double.class : Object.class;
    }

    String read(String reader) {
        return read(member.type(), reader, member.property().maxLength());
    }

    private String read(Type type, String reader, int maxLength) {
        if (type instanceof Type.ListOf || type instanceof Type.MapOf) {
            String method = type instanceof Type.ListOf ? "list" : "map";
            return "%s.%s(%d, each -> %s)".formatted(reader, method, maxLength, read(type.innermost(), "each", 0));
        } else if (type instanceof Type.Struct) {
            return reader + ".struct(" + member.typeName() + "::new)";
        } else if (type instanceof Type.Enumeration options) {
            return "%s.byCode[%s.ordinal(%d)]"
                    .formatted(member.typeName(), reader, options.values().size());
        }
        Call call = call(type, maxLength);
        return reader + "." + (type == Type.Plain.UINT32 ? "uint32()" : call.method + "(" + call.parameters + ")");
    }

    String write(String value) {
        return write(member.type(), value, member.property().maxLength());
    }

    private String write(Type type, String value, int maxLength) {
        String name = quotedName();
        if (type instanceof Type.ListOf || type instanceof Type.MapOf) {
            String method = type instanceof Type.ListOf ? "list" : "map";
            String element = write(type.innermost(), "each", 0);
            return "out.%s(%s, %d, %s, each -> %s)".formatted(method, name, maxLength, value, element);
        } else if (type instanceof Type.Struct) {
            return "out.struct(%s, %s, %s::write)".formatted(name, value, member.typeName());
        } else if (type instanceof Type.Enumeration options) {
            return "out.ordinal(%s, %d, %s)".formatted(name, options.values().size(), value);
        }
        Call call = call(type, maxLength);
        String start = !call.parameters.isEmpty()
                ? name + ", " + call.parameters + ", "
                : type == Type.Plain.UUID ? name + ", " : "";
        return "out." + call.method + "(" + start + value + ")";
    }

    /** A method that the reader and the writer both have. */
    private record Call(String method, String parameters) {
        Call(String method, int parameter) {
            this(method, Integer.toString(parameter));
        }
    }

    private Call call(Type type, int maxLength) {
        if (type instanceof Type.Vector vector) {
            return scale.isEmpty()
                    ? new Call("floats", vector.size())
                    : new Call("ranges", vector.size() + ", " + scale);
        } else if (type instanceof Type.Quat quat) {
            return quat.bits() == Float.SIZE ? new Call("floats", 4) : new Call("rotation", quat.bits());
        } else if (type instanceof Type.Range) {
            return new Call("range", scale);
        }
        return switch ((Type.Plain) type) {
            case INT8 -> new Call("signed", 8);
            case INT16 -> new Call("signed", 16);
            case INT32, COLOR -> new Call("signed", 32);
            case UINT8 -> new Call("unsigned", 8);
            case UINT16 -> new Call("unsigned", 16);
            case UINT32 -> new Call("unsigned", 32);
            case INT64, UINT64 -> new Call("int64", "");
            case BOOL, FLOAT32, FLOAT64, UUID -> new Call(type.toString(), "");
            case BYTES, STRING, JSON -> new Call(type.toString(), maxLength);
            case MESH, ANIMATION, SOUND -> new Call("uri", maxLength);
        };
    }

    /** The default: a literal where Java has a short one, and else an expression that reads its bytes. */
    String defaultValue() {
        JsonNode value = member.defaultValue();
        Class<?> type = javaClass(member.type());
        if (member.type() instanceof Type.Enumeration options) {
            Outline.Options named = outline.enums().stream()
                    .filter(each -> each.name().equals(member.typeName()))
                    .findFirst()
                    .orElseThrow();
            return named.name() + "."
                    + named.constants(Casing.UPPER_SNAKE).get(options.values().indexOf(value.asText()));
        } else if (type == boolean.class || (type == int.class && value.isNumber())) {
            return value.toString();
        } else if (type == long.class) {
            return value.bigIntegerValue().longValue() + "L";
        } else if (type.isPrimitive() && value.isNumber() && Double.isFinite(value.doubleValue())) {
            return type == float.class
                    ? NumberOutput.toString(value.floatValue(), true) + "f"
                    : literal(value.doubleValue());
        } else if (type == String.class
                && member.type() != Type.Plain.JSON
                && value.asText().length() <= 80) {
            return quote(value.asText());
        }
        return read(imports.of(PayloadReader.class) + ".ofDefault(TABLE, " + hex() + ")");
    }

    /** A class file holds no string of more than 65,535 bytes. */
    private String hex() {
        String hex = member.property().defaultHex();
        int half = hex.length() / 2;
        return hex.length() <= 0xfff0
                ? quote(hex)
                : quote(hex.substring(0, half)) + ".concat(" + quote(hex.substring(half)) + ")";
    }
}
