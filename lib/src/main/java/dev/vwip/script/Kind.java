package dev.vwip.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.io.BadInputException;
import dev.vwip.io.Durations;
import dev.vwip.wire.Vec3;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A type of argument, and how it is read from what was typed.
 *
 * @param label how usage lines show it
 */
record Kind<T>(String label, Class<T> type, Function<String, T> reader) {
    static final Kind<Boolean> FLAG = new Kind<>("", Boolean.class, text -> true);
    static final Kind<String> TEXT = text("TEXT");
    static final Kind<String> OBJECT = text("OBJECT");
    static final Kind<String> BUBBLE = text("BUBBLE");
    static final Kind<String> FILE = text("FILE");
    static final Kind<String> COMPONENT = text("COMPONENT");
    static final Kind<String> PROPERTY_NAME = text("PROPERTY");
    static final Kind<String> COMMAND = text("COMMAND");
    static final Kind<String> NAME = new Kind<>("NAME", String.class, text -> limited(text, 20));
    static final Kind<String> PARTICIPANT = new Kind<>("PARTICIPANT", String.class, text -> limited(text, 32));
    static final Kind<String> VARIABLE = new Kind<>("VARIABLE", String.class, Kind::variable);
    static final Kind<Setting> PROPERTY = new Kind<>("PROPERTY=VALUE", Setting.class, Setting::read);
    static final Kind<Vec3> POINT = new Kind<>("X,Y,Z", Vec3.class, Kind::point);
    static final Kind<Duration> TIME = new Kind<>("TIME", Duration.class, Kind::duration);
    static final Kind<Long> COUNT = new Kind<>("N", Long.class, Kind::count);
    static final Kind<Double> DEGREES = new Kind<>("DEGREES", Double.class, Kind::number);
    static final Kind<Double> METRES = between("METRES", 0, 1e9);

    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    /** {@code name=value}. */
    record Setting(String name, String value) {
        static Setting read(String text) {
            int equals = text.indexOf('=');
            if (equals < 1) {
                throw new BadInputException("'" + text + "' is not of the form NAME=VALUE, with no spaces round the =");
            }
            return new Setting(text.substring(0, equals), text.substring(equals + 1));
        }
    }

    static Kind<String> text(String label) {
        return new Kind<>(label, String.class, text -> text);
    }

    static Kind<Double> between(String label, double least, double most) {
        return new Kind<>(label, Double.class, text -> {
            double value = number(text);
            if (value < least || value > most) {
                throw new BadInputException(
                        text + " is outside " + Texts.decimal(least, 3) + " to " + Texts.decimal(most, 3));
            }
            return value;
        });
    }

    static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches() && Double.isFinite(Double.parseDouble(text));
    }

    static double number(String text) {
        if (!isNumber(text)) {
            throw new BadInputException("'" + text + "' is not a number such as 3 or -0.5");
        }
        return Double.parseDouble(text);
    }

    private static long count(String text) {
        if (!text.matches("\\d{1,18}")) {
            throw new BadInputException("'" + text + "' is not a whole number of 0 or more");
        }
        return Long.parseLong(text);
    }

    private static Vec3 point(String text) {
        List<String> parts = Stream.of(text.split(",", -1)).map(String::strip).toList();
        if (parts.size() != 3 || !parts.stream().allMatch(part -> isNumber(part) && Math.abs(number(part)) <= 1e9)) {
            throw new BadInputException(
                    "'" + text + "' is not a point such as 3,0,-1.5: three numbers within 1e9, with no spaces");
        }
        return new Vec3(Float.parseFloat(parts.get(0)), Float.parseFloat(parts.get(1)), Float.parseFloat(parts.get(2)));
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
