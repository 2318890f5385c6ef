package dev.vwip.capture.gpb;

import dev.vwip.io.BadInputException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The messages and enums of a FileDescriptorSet, as {@code protoc --descriptor_set_out} writes it. The numbers here are
 * those of the fields in Protocol Buffers' own descriptor.proto.
 */
public final class DescriptorSet {
    private static final int REQUIRED = 2;
    private static final int REPEATED = 3;

    /** By full name, and then by number. */
    final Map<String, Map<Integer, Member>> messages = new LinkedHashMap<>();

    final Map<String, Map<Long, String>> enums = new HashMap<>();

    /** The types of a field, in the order of their numbers from 1. */
    enum Scalar {
        DOUBLE(GpbField.FIXED64),
        FLOAT(GpbField.FIXED32),
        INT64(GpbField.VARINT),
        UINT64(GpbField.VARINT),
        INT32(GpbField.VARINT),
        FIXED64(GpbField.FIXED64),
        FIXED32(GpbField.FIXED32),
        BOOL(GpbField.VARINT),
        STRING(GpbField.LENGTH),
        GROUP(GpbField.GROUP),
        MESSAGE(GpbField.LENGTH),
        BYTES(GpbField.LENGTH),
        UINT32(GpbField.VARINT),
        ENUM(GpbField.VARINT),
        SFIXED32(GpbField.FIXED32),
        SFIXED64(GpbField.FIXED64),
        SINT32(GpbField.VARINT),
        SINT64(GpbField.VARINT);

        final int wireType;

        Scalar(int wireType) {
            this.wireType = wireType;
        }
    }

    /** A field. The type name is the full name of its message or enum, if it has one. */
    record Member(String name, Scalar type, String typeName, boolean required, boolean repeated) {}

    /** Throws a {@link BadInputException} if the bytes are something else. */
    public DescriptorSet(byte[] bytes) {
        for (List<GpbField> file : parts(fields(ByteBuffer.wrap(bytes)), 1)) {
            String scope = text(file, 2).isEmpty() ? "" : text(file, 2) + ".";
            parts(file, 4).forEach(message -> addMessage(scope, message, 0));
            parts(file, 5).forEach(values -> addEnum(scope, values));
        }
        if (messages.isEmpty()) {
            throw notASet();
        }
    }

    /** The full name of the one message that has this name, with or without its package. */
    public String fullName(String name) {
        List<String> found = messages.containsKey(name)
                ? List.of(name)
                : messages.keySet().stream()
                        .filter(full -> ("." + full).endsWith(name.startsWith(".") ? name : "." + name))
                        .toList();
        if (found.size() != 1) {
            throw new BadInputException(
                    "has " + (found.isEmpty() ? "no" : "more than one") + " message named " + name + "; it has "
                            + String.join(
                                    ", ",
                                    (found.isEmpty() ? messages.keySet() : found)
                                            .stream().limit(20).toList()));
        }
        return found.get(0);
    }

    private void addMessage(String scope, List<GpbField> message, int depth) {
        if (depth == GpbField.MAX_DEPTH) {
            throw notASet();
        }
        String name = scope + text(message, 1);
        Map<Integer, Member> members = new HashMap<>();
        parts(message, 2).forEach(field -> members.put((int) number(field, 3), member(field)));
        messages.put(name, members);
        parts(message, 3).forEach(nested -> addMessage(name + ".", nested, depth + 1));
        parts(message, 4).forEach(values -> addEnum(name + ".", values));
    }

    private static Member member(List<GpbField> field) {
        long type = number(field, 5);
        if (type < 1 || type > Scalar.values().length) {
            throw notASet();
        }
        long label = number(field, 4);
        return new Member(
                text(field, 1),
                Scalar.values()[(int) type - 1],
                text(field, 6).replaceFirst("^\\.", ""),
                label == REQUIRED,
                label == REPEATED);
    }

    private void addEnum(String scope, List<GpbField> values) {
        Map<Long, String> names = new HashMap<>();
        parts(values, 2).forEach(value -> names.putIfAbsent(number(value, 2), text(value, 1)));
        enums.put(scope + text(values, 1), names);
    }

    private static List<List<GpbField>> parts(List<GpbField> message, int number) {
        return message.stream()
                .filter(field -> field.number() == number)
                .map(field -> fields(field.bytes()))
                .toList();
    }

    private static String text(List<GpbField> message, int number) {
        return message.stream()
                .filter(field -> field.number() == number)
                .map(field -> Objects.requireNonNullElse(field.text(), ""))
                .findFirst()
                .orElse("");
    }

    private static long number(List<GpbField> message, int number) {
        return message.stream()
                .filter(field -> field.number() == number)
                .mapToLong(GpbField::bits)
                .findFirst()
                .orElse(0);
    }

    private static List<GpbField> fields(ByteBuffer message) {
        List<GpbField> fields = GpbField.split(message);
        if (fields == null) {
            throw notASet();
        }
        return fields;
    }

    private static BadInputException notASet() {
        return new BadInputException("is not a descriptor set with messages in it; one is made by"
                + " protoc --include_imports --descriptor_set_out=FILE NAME.proto");
    }
}
