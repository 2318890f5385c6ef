package dev.vwip.schema.check;

import dev.vwip.diagnostic.spelling.NearMiss;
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
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads one {@code <type>} element. */
final class TypeReader {
    /** The structs that a type may name. */
    interface Structs {
        boolean has(String name);

        List<String> names();

        /** Returns null where a fault in it, or in this use of it, has been reported. */
        Type.@Nullable Struct use(String name, SchemaXml.Leaf at);
    }

    private static final Map<String, Type> PLAIN = new HashMap<>();
    static final List<String> BUILT_IN = new ArrayList<>();

    static {
        for (Type.Plain plain : Type.Plain.values()) {
            PLAIN.put(plain.toString(), plain);
            BUILT_IN.add(plain.toString());
        }
        BUILT_IN.addAll(List.of("range", "vec2", "vec3", "quat", "enum", "list", "map"));
    }

    private final SchemaXml.Leaf element;
    private final FileFindings findings;
    private final Structs structs;
    /** The parameters that no type has taken yet. */
    private final Map<String, String> parameters = new TreeMap<>();
    /** The attribute that a failure is reported at. */
    private String blamed = "";

    private TypeReader(SchemaXml.Leaf element, FileFindings findings, Structs structs) {
        this.element = element;
        this.findings = findings;
        this.structs = structs;
        for (String name : List.of("of", "min", "max", "step", "bits", "values", "fallback")) {
            String value = element.attribute(name);
            if (value != null) {
                parameters.put(name, value);
            }
        }
    }

    /** Returns null where a fault has been reported. */
    static @Nullable Type read(SchemaXml.Leaf element, FileFindings findings, Structs structs) {
        TypeReader reader = new TypeReader(element, findings, structs);
        try {
            return reader.whole();
        } catch (BadInputException e) {
            reader.report(SchemaRule.INVALID_TYPE, String.valueOf(e.getMessage()));
            return null;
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
        String outer = element.value();
        String name = outer.equals("list") || outer.equals("map")
                ? take("of", "a " + outer + " needs the type of its elements, such as of=\"string\"")
                : outer;
        if (!BUILT_IN.contains(name) && !structs.has(name)) {
            report(SchemaRule.UNKNOWN_TYPE, "unknown type " + Lexicon.quote(name) + advice(name));
            return null;
        }
        Type type = BUILT_IN.contains(name) ? named(name) : structs.use(name, element);
        if (type == null) {
            return null;
        }
        for (String unused : parameters.keySet()) {
            findings.atAttribute(
                    element, unused, SchemaRule.INVALID_TYPE, "the type " + name + " takes no '" + unused + "'");
        }
        return outer.equals("list") ? new Type.ListOf(type) : outer.equals("map") ? new Type.MapOf(type) : type;
    }

    private String advice(String name) {
        if (name.equals("struct")) {
            return "; write the name of a <struct> in its place";
        }
        String ours = switch (name.toLowerCase(Locale.ROOT)) {
            case "int", "integer" -> "int32";
            case "long" -> "int64";
            case "double", "number" -> "float64";
            case "boolean" -> "bool";
            case "text", "str" -> "string";
            case "quaternion" -> "quat";
            case "vector3" -> "vec3";
            case "array" -> "list";
            case "dict", "dictionary" -> "map";
            default -> name;
        };
        List<String> known = new ArrayList<>(BUILT_IN);
        known.addAll(structs.names());
        String hint = NearMiss.hint(ours, known);
        return hint.isEmpty()
                ? "; the types are " + String.join(", ", known.subList(0, Math.min(60, known.size())))
                : hint;
    }

    private Type named(String name) {
        return switch (name) {
            case "range" -> range();
            case "vec2" -> vector(2);
            case "vec3" -> vector(3);
            case "quat" -> new Type.Quat(parameters.containsKey("bits") ? bits() : Float.SIZE);
            case "enum" -> enumeration();
            case "list", "map" -> new Type.ListOf(Type.Plain.JSON); // Refused as an element.
            default -> PLAIN.getOrDefault(name, Type.Plain.STRING);
        };
    }

    private Type vector(int size) {
        boolean quantised = !Collections.disjoint(parameters.keySet(), List.of("min", "max", "step", "bits"));
        return new Type.Vector(size, quantised ? range() : Type.Plain.FLOAT32);
    }

    private Type enumeration() {
        List<String> values =
                Lexicon.words(take("values", "an enum needs its values, such as values=\"idle walk run\""));
        Type plain = new Type.Enumeration(values);
        return parameters.containsKey("fallback")
                ? new Type.Enumeration(values, Lexicon.word(take("fallback", "")))
                : plain;
    }

    private Type.Range range() {
        BigDecimal min = number("min");
        BigDecimal max = number("max");
        if (min.compareTo(max) >= 0) {
            throw new BadInputException("max must be greater than min");
        }
        if (parameters.containsKey("step") && parameters.containsKey("bits")) {
            blamed = "bits";
            throw new BadInputException("give a step or bits, not both");
        }
        long steps = parameters.containsKey("bits") ? (1L << bits()) - 1 : steps(max.subtract(min), number("step"));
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
