package dev.vwip.schema.check;

import dev.vwip.diagnostic.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Type;
import dev.vwip.schema.syntax.FileFindings;
import dev.vwip.schema.syntax.Lexicon;
import dev.vwip.schema.syntax.SchemaRule;
import dev.vwip.schema.syntax.SchemaXml;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads one {@code <type>} element. */
final class TypeReader {
    private static final Map<String, Type> PLAIN = new HashMap<>();
    private static final List<String> NAMES = new ArrayList<>();

    static {
        for (Type.Plain plain : Type.Plain.values()) {
            PLAIN.put(plain.toString(), plain);
            NAMES.add(plain.toString());
        }
        NAMES.addAll(List.of("range", "vec2", "vec3", "quat", "enum", "list"));
    }

    private final SchemaXml.Leaf element;
    private final FileFindings findings;
    /** The parameters that no type has taken yet. */
    private final Map<String, String> parameters = new TreeMap<>();
    /** The attribute that a failure is reported at. */
    private String blamed = "";

    private TypeReader(SchemaXml.Leaf element, FileFindings findings) {
        this.element = element;
        this.findings = findings;
        offer("of", element.of);
        offer("min", element.min);
        offer("max", element.max);
        offer("step", element.step);
        offer("bits", element.bits);
        offer("values", element.values);
    }

    /** Returns null after reporting why. */
    static @Nullable Type read(SchemaXml.Leaf element, FileFindings findings) {
        TypeReader reader = new TypeReader(element, findings);
        try {
            return reader.whole();
        } catch (BadInputException e) {
            reader.report(SchemaRule.INVALID_TYPE, String.valueOf(e.getMessage()));
            return null;
        }
    }

    private void offer(String name, @Nullable String value) {
        if (value != null) {
            parameters.put(name, value);
        }
    }

    private void report(SchemaRule rule, String message) {
        if (blamed.isEmpty()) {
            findings.atText(element, rule, message);
        } else {
            findings.atAttribute(element, blamed, rule, message);
        }
    }

    private @Nullable Type whole() {
        boolean list = element.value().equals("list");
        String name =
                list ? take("of", "a list needs the type of its elements, such as of=\"string\"") : element.value();
        if (!NAMES.contains(name)) {
            report(SchemaRule.UNKNOWN_TYPE, "unknown type " + Lexicon.quote(name) + advice(name));
            return null;
        }
        Type type = named(name);
        for (String unused : parameters.keySet()) {
            findings.atAttribute(
                    element, unused, SchemaRule.INVALID_TYPE, "the type " + name + " takes no '" + unused + "'");
        }
        return list ? new Type.ListOf(type) : type;
    }

    private static String advice(String name) {
        String ours = switch (name.toLowerCase(Locale.ROOT)) {
            case "int", "integer" -> "int32";
            case "long" -> "int64";
            case "double", "number" -> "float64";
            case "boolean" -> "bool";
            case "text", "str" -> "string";
            case "quaternion" -> "quat";
            case "vector3" -> "vec3";
            case "array" -> "list";
            default -> name;
        };
        String hint = NearMiss.hint(ours, NAMES);
        return hint.isEmpty() ? "; the types are " + String.join(", ", NAMES) : hint;
    }

    private Type named(String name) {
        return switch (name) {
            case "range" -> range();
            case "vec2" -> vector(2);
            case "vec3" -> vector(3);
            case "quat" -> new Type.Quat(parameters.containsKey("bits") ? bits() : Float.SIZE);
            case "enum" -> enumeration();
            case "list" -> new Type.ListOf(Type.Plain.JSON); // Refused as a list's element.
            default -> PLAIN.getOrDefault(name, Type.Plain.STRING);
        };
    }

    private Type vector(int size) {
        boolean quantised = element.min != null || element.max != null || element.step != null || element.bits != null;
        return new Type.Vector(size, quantised ? range() : Type.Plain.FLOAT32);
    }

    private Type enumeration() {
        String listed = take("values", "an enum needs its values, such as values=\"idle walk run\"");
        List<String> values = new ArrayList<>();
        for (StringTokenizer words = new StringTokenizer(listed, " \t\n,"); words.hasMoreTokens(); ) {
            values.add(words.nextToken());
        }
        return new Type.Enumeration(values);
    }

    private Type.Range range() {
        BigDecimal min = number("min");
        BigDecimal max = number("max");
        if (min.compareTo(max) >= 0) {
            throw new BadInputException("max must be greater than min");
        }
        if (element.step != null && element.bits != null) {
            blamed = "bits";
            throw new BadInputException("give a step or bits, not both");
        }
        long steps = element.bits != null ? (1L << bits()) - 1 : steps(max.subtract(min), number("step"));
        return new Type.Range(min.doubleValue(), max.doubleValue(), steps);
    }

    private static long steps(BigDecimal span, BigDecimal step) {
        BigDecimal count = step.signum() > 0 ? span.divide(step, MathContext.DECIMAL64) : BigDecimal.ZERO;
        BigDecimal whole = count.setScale(0, RoundingMode.HALF_UP);
        if (whole.signum() == 0 || count.subtract(whole).abs().doubleValue() > 1e-6) {
            throw new BadInputException("the step must lead from min to max in a whole number of steps");
        }
        if (whole.doubleValue() > Type.Range.MAX_STEPS) {
            throw new BadInputException("this step needs more than 32 bits; use a larger one, or float64");
        }
        return whole.longValue();
    }

    private int bits() {
        String text = take("bits", "");
        int bits = Lexicon.number(text);
        if (bits < 1 || bits > 32) {
            throw new BadInputException("bits is a whole number from 1 to 32, not " + Lexicon.quote(text));
        }
        return bits;
    }

    private BigDecimal number(String name) {
        String text = take(name, "a range needs min, max, and a step or bits; '" + name + "' is missing");
        try {
            BigDecimal number = new BigDecimal(text.length() <= 64 ? text : "");
            if (Math.abs((long) number.scale()) > 64) {
                throw new BadInputException(name + " " + Lexicon.quote(text) + " is too large or too small");
            }
            return number;
        } catch (NumberFormatException e) {
            throw new BadInputException(name + " must be a number such as -1.5, not " + Lexicon.quote(text), e);
        }
    }

    private String take(String name, String whereAbsent) {
        String value = parameters.remove(name);
        blamed = value == null ? "" : name;
        if (value == null) {
            throw new BadInputException(whereAbsent);
        }
        return value;
    }
}
