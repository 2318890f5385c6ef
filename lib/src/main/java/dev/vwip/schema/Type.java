package dev.vwip.schema;

import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.check.ModelRules;
import dev.vwip.schema.check.NormalForm;
import dev.vwip.schema.syntax.Lexicon;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;

/**
 * What a property's values are. Constructors throw {@link BadInputException} for parameters that the language does
 * not allow, and {@code toString} is the type as messages and {@code vwip schema show} print it.
 */
public sealed interface Type {
    /** The type of a list's elements or of a map's values; any other type is its own. */
    default Type innermost() {
        return this instanceof ListOf list ? list.element() : this instanceof MapOf map ? map.element() : this;
    }

    /** The types that have no parameter. */
    enum Plain implements Type {
        BOOL,
        INT8,
        INT16,
        INT32,
        INT64,
        UINT8,
        UINT16,
        UINT32,
        UINT64,
        FLOAT32,
        FLOAT64,
        /** Red, green, blue and alpha, 8 bits each. */
        COLOR,
        UUID,
        BYTES,
        STRING,
        /** The URI of a mesh. */
        MESH,
        /** The URI of an animation. */
        ANIMATION,
        /** The URI of a sound. */
        SOUND,
        /** Any JSON value but null. */
        JSON;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A number from {@code min} to {@code max}, rounded to one of {@code steps + 1} evenly spaced values. */
    record Range(double min, double max, long steps) implements Type {
        static final double LARGEST = 1e15;
        /** The most steps that a range may have. */
        public static final long MAX_STEPS = 0xffff_ffffL;

        public Range {
            min += 0.0; // Negative zero is zero.
            max += 0.0;
            if (!(min < max && min >= -LARGEST && max <= LARGEST)) {
                throw new BadInputException("min must be less than max, and both within 1e15 of zero");
            }
            if (steps < 1 || steps > MAX_STEPS) {
                throw new BadInputException("a range has 1 to " + MAX_STEPS + " steps, not " + steps);
            }
            if ((max - min) / steps < Math.max(1e-15, 8 * Math.ulp(Math.max(-min, max)))) {
                throw new BadInputException("the steps of this range are too small to tell apart; use float64");
            }
        }

        /** The bits that a value takes. */
        int bits() {
            return Long.SIZE - Long.numberOfLeadingZeros(steps);
        }

        /** Such as {@code 0..100}. */
        public String bounds() {
            return plain(BigDecimal.valueOf(min)) + ".." + plain(BigDecimal.valueOf(max));
        }

        private String parameters() {
            BigDecimal span = BigDecimal.valueOf(max).subtract(BigDecimal.valueOf(min));
            BigDecimal step = span.divide(BigDecimal.valueOf(steps), MathContext.DECIMAL64);
            boolean byBits = step.stripTrailingZeros().precision() > 6 && steps == (1L << bits()) - 1;
            return "(" + bounds() + (byBits ? " in " + bits() + " bits" : " step " + plain(step)) + ")";
        }

        private static String plain(BigDecimal number) {
            return number.stripTrailingZeros().toPlainString();
        }

        @Override
        public String toString() {
            return "range" + parameters();
        }
    }

    /** Two or three components, each a {@link Plain#FLOAT32} or in one {@link Range}. */
    record Vector(int size, Type component) implements Type {
        public Vector {
            if (size < 2 || size > 3 || !(component == Plain.FLOAT32 || component instanceof Range)) {
                throw new BadInputException("a vector is 2 or 3 of float32 or of a range");
            }
        }

        @Override
        public String toString() {
            return "vec" + size + (component instanceof Range range ? range.parameters() : "");
        }
    }

    /** A rotation x, y, z, w: four floats where {@code bits} is 32, and else its three smallest components. */
    record Quat(int bits) implements Type {
        public Quat {
            if (bits != Float.SIZE && (bits < 4 || bits > 20)) {
                throw new BadInputException("a quat has 4 to 20 bits for a component, or 32 for floats, not " + bits);
            }
        }

        @Override
        public String toString() {
            return bits == Float.SIZE ? "quat" : "quat(" + bits + " bits)";
        }
    }

    /**
     * One of some words. They are kept sorted, since the order in which a schema lists them means nothing.
     *
     * @param fallback the value that stands for another version's unknown ones, or empty
     */
    record Enumeration(List<String> values, String fallback) implements Type {
        /** The most values that an enum may have. */
        public static final int MAX_VALUES = 1024;

        public Enumeration {
            if (values.isEmpty() || values.size() > MAX_VALUES) {
                throw new BadInputException("an enum has 1 to " + MAX_VALUES + " values, not " + values.size());
            }
            TreeSet<String> sorted = new TreeSet<>();
            for (String value : values) {
                if (!sorted.add(Lexicon.word(value))) {
                    throw new BadInputException("the value '" + value + "' is listed twice");
                }
            }
            if (!fallback.isEmpty() && !sorted.contains(fallback)) {
                throw new BadInputException("the fallback " + Lexicon.quote(fallback) + " is not one of the values"
                        + NearMiss.hint(fallback, sorted));
            }
            values = List.copyOf(sorted);
        }

        /** An enum with no fallback. */
        public Enumeration(List<String> values) {
            this(values, "");
        }

        @Override
        public String toString() {
            return "enum(" + String.join(" ", values) + (fallback.isEmpty() ? "" : ", else " + fallback) + ")";
        }
    }

    /** Any number of values of one type, which is not itself a list or a map. */
    record ListOf(Type element) implements Type {
        public ListOf {
            requireSingle("list", element);
        }

        @Override
        public String toString() {
            return "list of " + element;
        }
    }

    /** Values of one type, which is not itself a list or a map, each under a string of its own. */
    record MapOf(Type element) implements Type {
        public MapOf {
            requireSingle("map", element);
        }

        @Override
        public String toString() {
            return "map of " + element;
        }
    }

    /**
     * Properties with nids and groups of their own, in normal form. It prints as its name.
     *
     * @param doc for people, or empty
     */
    record Struct(String name, Group root, String doc, Reserved reserved) implements Type {
        /** How deeply structs may nest. */
        public static final int MAX_DEPTH = 16;

        public Struct {
            ModelRules.checkStructName(name);
            ModelRules.checkBody(root, reserved, 1);
            root = NormalForm.of(root);
            if (root.allProperties().isEmpty()) {
                throw new BadInputException("the struct '" + name + "' has no property");
            }
        }

        /** A struct with no doc, and nothing reserved. */
        public Struct(String name, Group root) {
            this(name, root, "", Reserved.NONE);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private static void requireSingle(String container, Type element) {
        if (element instanceof ListOf || element instanceof MapOf) {
            throw new BadInputException("a " + container + " cannot hold lists or maps; put the inner one in a struct");
        }
    }
}
