package dev.vwip.script.attributes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.script.syntax.ValueType;
import dev.vwip.table.Table;
import dev.vwip.world.Snapshot;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A comparison of a property or a metadata component with a typed value, such as {@code health.points>=50}. */
public record Condition(String path, String operator, String value) {
    public static final ValueType<Condition> KIND = new ValueType<>("PROPERTY=VALUE", Condition.class, Condition::read);

    private static final Pattern FORM = Pattern.compile("(?s)([^=!<>]++)(!=|<=|>=|==|[=<>])(.*)");

    /** 1 and 1.0 are the same, and so are a float and the decimal that it was made from. */
    private static final Comparator<JsonNode> SAME =
            (a, b) -> a.equals(b) || (a.isNumber() && b.isNumber() && sameNumber(a, b)) ? 0 : 1;

    private static Condition read(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new BadInputException(
                    "'" + text + "' is not a condition such as open=true or speed>2, with no spaces");
        }
        if (parts.group(2).matches("[<>]=?")) {
            var unused = ValueType.number(parts.group(3));
        }
        return new Condition(parts.group(1), parts.group(2), parts.group(3));
    }

    private static boolean sameNumber(JsonNode a, JsonNode b) {
        return (a.isFloat() || b.isFloat()) ? a.floatValue() == b.floatValue() : compare(a, b) == 0;
    }

    private static int compare(JsonNode a, JsonNode b) {
        return a.isIntegralNumber() && (b.isIntegralNumber() || b.isBigDecimal())
                ? a.decimalValue().compareTo(b.decimalValue())
                : (int) Math.signum(a.doubleValue() - b.doubleValue());
    }

    /** How the object differs, if it does. A name that it lacks fails every comparison but {@code =null}. */
    public Optional<String> amiss(Snapshot object) {
        JsonNode actual = ValuePaths.valueAt(object, path);
        if (actual.isMissingNode()) {
            if (!value.equals("null") || !operator.startsWith("=")) {
                return lacking(object, "");
            }
            return ValuePaths.isImpossible(object, path)
                    ? lacking(object, ", which its schema cannot have")
                    : Optional.empty();
        }
        return holds(actual, wanted(object))
                ? Optional.empty()
                : Optional.of("with " + path + "=" + actual + ", and not " + path + operator + value);
    }

    /** For one that holds: why it may do so only by a slip of the fingers. It could be about a metadata component, so it is no failure. */
    public Optional<String> doubt(Snapshot object) {
        return ValuePaths.valueAt(object, path).isMissingNode()
                ? ValuePaths.probablyMeant(object, path)
                        .map(meant -> path + "=null holds, but the schema has no such property; did you mean '" + meant
                                + "'?")
                : Optional.empty();
    }

    private Optional<String> lacking(Snapshot object, String remark) {
        return Optional.of("with no '" + path + "'" + remark + ValuePaths.hint(object, path));
    }

    private boolean holds(JsonNode actual, JsonNode wanted) {
        boolean same = actual.equals(SAME, wanted);
        return switch (operator) {
            case "=", "==" -> same;
            case "!=" -> !same;
            default ->
                actual.isNumber()
                        && (same ? operator.endsWith("=") : compare(actual, wanted) > 0 == operator.startsWith(">"));
        };
    }

    /** A property's value is compared as its schema would store it, since storing may round it. */
    private JsonNode wanted(Snapshot object) {
        Table table = object.table();
        if (operator.matches("[<>]=?")) {
            return DecimalNode.valueOf(new BigDecimal(value));
        }
        if (table == null
                || ValuePaths.typedValueAt(object, path)
                        .filter(found -> !found.isMissingNode())
                        .isEmpty()) {
            return AttributeOptions.json(value);
        }
        JsonNode typed = table.parseValue(path, value);
        ObjectNode change = JsonNodeFactory.instance.objectNode().set(path, typed);
        return typed.isNull()
                ? typed
                : table.valueAt(
                        table.decode(table.update(object.object().payload().data(), change)), path);
    }
}
