package dev.vwip.capture.gpb;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.capture.gpb.DescriptorSet.Member;
import dev.vwip.capture.gpb.DescriptorSet.Scalar;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one payload as a message of a descriptor set. A field that the set does not explain is shown by number. */
final class GpbNames {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private final DescriptorSet set;
    private boolean exact = true;

    GpbNames(DescriptorSet set) {
        this.set = set;
    }

    /** Whether every field that was read is explained, and none that is required was missing. */
    boolean isExact() {
        return exact;
    }

    @Nullable
    ObjectNode message(String type, ByteBuffer bytes, int depth) {
        Map<Integer, Member> members = set.messages.get(type);
        List<GpbField> fields = depth < GpbField.MAX_DEPTH ? GpbField.split(bytes) : null;
        if (members == null || fields == null) {
            return null;
        }
        ObjectNode shown = JSON.objectNode();
        for (GpbField field : fields) {
            Member member = members.get(field.number());
            List<JsonNode> values = member == null ? null : values(member, field, depth);
            if (member != null && values != null && member.repeated()) {
                shown.withArrayProperty(member.name()).addAll(values);
            } else if (member != null && values != null && !shown.has(member.name())) {
                shown.set(member.name(), values.get(0));
            } else {
                exact = false;
                GpbNumbers.add(shown, field, depth);
            }
        }
        exact &= members.values().stream().allMatch(member -> !member.required() || shown.has(member.name()));
        return shown;
    }

    /** Null if the field is not of the member's type. */
    private @Nullable List<JsonNode> values(Member member, GpbField field, int depth) {
        int wanted = member.type().wireType;
        boolean packed = member.repeated()
                && field.wireType() == GpbField.LENGTH
                && wanted != GpbField.LENGTH
                && member.type() != Scalar.GROUP;
        List<GpbField> elements = packed ? field.unpacked(wanted) : List.of(field);
        if (elements == null) {
            return null;
        }
        List<JsonNode> values = new ArrayList<>();
        for (GpbField element : elements) {
            JsonNode value = element.wireType() == wanted ? value(member, element, depth) : null;
            if (value == null) {
                return null;
            }
            values.add(value);
        }
        return values;
    }

    private @Nullable JsonNode value(Member member, GpbField field, int depth) {
        long bits = field.bits();
        return switch (member.type()) {
            case DOUBLE -> JSON.numberNode(Double.longBitsToDouble(bits));
            case FLOAT -> JSON.numberNode(Float.intBitsToFloat((int) bits));
            case INT64, SFIXED64 -> JSON.numberNode(bits);
            case INT32, SFIXED32 -> JSON.numberNode((int) bits);
            case UINT64, FIXED64 -> JSON.numberNode(new BigInteger(Long.toUnsignedString(bits)));
            case UINT32, FIXED32 -> JSON.numberNode(bits & 0xffffffffL);
            case SINT32, SINT64 -> JSON.numberNode((bits >>> 1) ^ -(bits & 1));
            case BOOL -> JSON.booleanNode(bits != 0);
            case ENUM -> constant(member, bits);
            case STRING -> JSON.textNode(field.text());
            case BYTES -> JSON.textNode(Base64.getEncoder().encodeToString(field.array()));
            case MESSAGE, GROUP -> message(member.typeName(), field.bytes(), depth + 1);
        };
    }

    private JsonNode constant(Member member, long number) {
        String name = set.enums.getOrDefault(member.typeName(), Map.of()).get(number);
        return name == null ? JSON.numberNode(number) : JSON.textNode(name);
    }
}
