package dev.vwip.script.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Durations;
import dev.vwip.wire.Vec3;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A type of argument, and how it is read from what was typed.
 *
 * @param label how usage lines show it
 */
public record ValueType<T>(String label, Class<T> type, Function<String, T> reader) {
    static final ValueType<Boolean> FLAG = new ValueType<>("", Boolean.class, text -> true);
    public static final ValueType<String> TEXT = text("TEXT");
    public static final ValueType<String> OBJECT = text("OBJECT");
    public static final ValueType<String> BUBBLE = text("BUBBLE");
    public static final ValueType<String> FILE = text("FILE");
    public static final ValueType<String> COMPONENT = text("COMPONENT");
    public static final ValueType<String> PROPERTY_NAME = text("PROPERTY");
    public static final ValueType<String> COMMAND = text("COMMAND");
    public static final ValueType<String> NAME = new ValueType<>("NAME", String.class, text -> limited(text, 20));
    public static final ValueType<String> PARTICIPANT =
            new ValueType<>("PARTICIPANT", String.class, text -> limited(text, 32));
    public static final ValueType<String> VARIABLE = new ValueType<>("VARIABLE", String.class, ValueType::variable);
    public static final ValueType<Setting> PROPERTY = new ValueType<>("PROPERTY=VALUE", Setting.class, Setting::read);
    public static final ValueType<Vec3> POINT = new ValueType<>("X,Y,Z", Vec3.class, ValueType::point);
    public static final ValueType<Duration> TIME = new ValueType<>("TIME", Duration.class, ValueType::duration);
    public static final ValueType<Long> COUNT = new ValueType<>("N", Long.class, ValueType::count);
    public static final ValueType<Double> DEGREES = new ValueType<>("DEGREES", Double.class, ValueType::number);
    public static final ValueType<Double> METRES = between("METRES", 0, 1e9);

    private static final int MAX_NUMBER_LENGTH = 1000;

    /** {@code name=value}. */
    public record Setting(String name, String value) {
        public static Setting read(String text) {
            int equals = text.indexOf('=');
            if (equals < 1) {
                throw new BadInputException("'" + text + "' is not of the form NAME=VALUE, with no spaces round the =");
            }
            return new Setting(text.substring(0, equals), text.substring(equals + 1));
        }
    }

    public static ValueType<String> text(String label) {
        return new ValueType<>(label, String.class, text -> text);
    }

    public static ValueType<Double> between(String label, double least, double most) {
        return new ValueType<>(label, Double.class, text -> {
            double value = number(text);
            if (value < least || value > most) {
                throw new BadInputException(
                        text + " is outside " + Literals.decimal(least, 3) + " to " + Literals.decimal(most, 3));
            }
            return value;
        });
    }

    public static double number(String text) {
        return decimal(text)
                .orElseThrow(() -> new BadInputException("'" + text + "' is not a number such as 3 or -0.5"));
    }

    /** Unlike {@code Double}, {@code BigDecimal} takes no NaN, hex or suffix. Its time grows with the square of the length. */
    private static Optional<Double> decimal(String text) {
        try {
            return Optional.of(text)
                    .filter(digits -> digits.length() <= MAX_NUMBER_LENGTH)
                    .map(digits -> new BigDecimal(digits).doubleValue())
                    .filter(Double::isFinite);
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    private static long count(String text) {
        if (!text.matches("\\d{1,18}")) {
            throw new BadInputException("'" + text + "' is not a whole number of 0 or more");
        }
        return Long.parseLong(text);
    }

    private static Vec3 point(String text) {
        List<Double> parts = Stream.of(text.split(",", -1))
                .map(part -> decimal(part.strip()).orElse(Double.NaN))
                .toList();
        if (parts.size() != 3 || !parts.stream().allMatch(part -> Math.abs(part) <= 1e9)) {
            throw new BadInputException(
                    "'" + text + "' is not a point such as 3,0,-1.5: three numbers within 1e9, with no spaces");
        }
        return new Vec3(
                parts.get(0).floatValue(),
                parts.get(1).floatValue(),
                parts.get(2).floatValue());
    }

    private static Duration duration(String text) {
        try {
            return Durations.parse(text);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
    }

    private static String variable(String text) {
        if (!ExpressionParser.NAME.matcher(text).matches()) {
            throw new BadInputException("'" + text + "' is not a variable's name, which is letters, digits and _");
        }
        return text;
    }

    private static String limited(String text, int bytes) {
        if (text.isEmpty() || text.getBytes(UTF_8).length > bytes) {
            throw new BadInputException("MXP gives this name 1 to " + bytes + " bytes, which '" + text + "' is not");
        }
        return text;
    }
}
