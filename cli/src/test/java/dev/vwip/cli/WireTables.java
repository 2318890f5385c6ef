package dev.vwip.cli;

import static java.util.stream.Collectors.joining;

import dev.vwip.capture.print.HeaderFields;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.WireField;
import dev.vwip.wire.codec.WireField.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the table below each {@code <!-- layout: NAME -->} of a page from the layouts in the code. NAME is {@code packet},
 * {@code frame}, a part, a message, or a range of type codes. The last column is written by hand, and is kept.
 */
final class WireTables {
    /** Stands in the last column of a new row. */
    static final String UNEXPLAINED = "(to be written)";

    private static final Pattern TABLE = Pattern.compile("(?m)^<!-- layout: (.+) -->\\n\\n((?:\\|.*\\n)*)");
    private static final Pattern CODES = Pattern.compile("codes (\\d+) to (\\d+)");

    /** The fields of each nested part, under the key that it has in the message with the lowest code. */
    private static final Map<String, WireField> PARTS = parts();

    private WireTables() {}

    static String refresh(String page) {
        return TABLE.matcher(page).replaceAll(old -> {
            Map<String, String> meanings = new HashMap<>();
            old.group(2).lines().map(row -> row.split(" ?\\| ?", -1)).forEach(cells -> {
                meanings.put(cells[2], cells[cells.length - 2]);
            });
            List<List<String>> rows = rows(old.group(1));
            StringBuilder table = new StringBuilder("<!-- layout: " + old.group(1) + " -->\n\n");
            table.append(row(rows.get(0), "meaning"));
            table.append("|---".repeat(rows.get(0).size() + 1)).append("|\n");
            rows.stream()
                    .skip(1)
                    .forEach(cells -> table.append(row(cells, meanings.getOrDefault(cells.get(1), UNEXPLAINED))));
            return Matcher.quoteReplacement(table.toString());
        });
    }

    /** What the pages must hold between them, so that no header, part or message is left out. */
    static List<String> everything() {
        return Stream.concat(
                        Stream.concat(Stream.of("packet", "frame"), PARTS.keySet().stream())
                                .map(name -> "<!-- layout: " + name + " -->"),
                        types().map(type -> "| " + type.code() + " | " + type + " | "))
                .toList();
    }

    private static String row(List<String> cells, String meaning) {
        return "| " + String.join(" | ", cells) + " | " + meaning + " |\n";
    }

    /** The heading, and then the rows. The second cell of a row is its key. */
    private static List<List<String>> rows(String name) {
        Matcher codes = CODES.matcher(name);
        if (codes.matches()) {
            return messages(Integer.parseInt(codes.group(1)), Integer.parseInt(codes.group(2)));
        }
        WireField part = PARTS.get(name);
        if (part != null) {
            return part.kind() == Kind.OPTIONALS ? optionals(part.parts()) : fields(part.parts());
        }
        return switch (name) {
            case "packet" -> header(HeaderFields.PACKET);
            case "frame" -> header(HeaderFields.FRAME);
            default -> fields(WireField.layoutOf(MessageType.valueOf(name)));
        };
    }

    private static List<List<String>> header(List<HeaderFields.Part> parts) {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("offset", "field", "type")));
        int offset = 0;
        for (HeaderFields.Part part : parts) {
            rows.add(List.of(Integer.toString(offset), "`" + part.key() + "`", "u" + 8 * part.size()));
            offset += part.size();
        }
        return rows;
    }

    private static List<List<String>> fields(List<WireField> fields) {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("offset", "field", "type")));
        for (int i = 0; i < fields.size(); i++) {
            WireField field = fields.get(i);
            rows.add(List.of(size(fields.subList(0, i)), "`" + field.key() + "`", type(field)));
        }
        return rows;
    }

    private static List<List<String>> optionals(List<WireField> fields) {
        return Stream.concat(
                        Stream.of(List.of("bit", "field", "type")),
                        IntStream.range(0, fields.size())
                                .mapToObj(bit -> List.of(
                                        Integer.toString(bit),
                                        "`" + fields.get(bit).key() + "`",
                                        type(fields.get(bit)))))
                .toList();
    }

    private static List<List<String>> messages(int first, int last) {
        return Stream.concat(
                        Stream.of(List.of("code", "message", "guaranteed", "body", "bytes")),
                        types().filter(type -> type.code() >= first && type.code() <= last)
                                .map(type -> List.of(
                                        Integer.toString(type.code()),
                                        type.name(),
                                        type.guaranteed() ? "yes" : "no",
                                        WireField.layoutOf(type).isEmpty() ? "empty" : body(WireField.layoutOf(type)),
                                        type.isPacked() ? "5+" : size(WireField.layoutOf(type)))))
                .toList();
    }

    private static String body(List<WireField> fields) {
        return fields.stream()
                .map(field ->
                        field.kind() == Kind.INLINE ? body(field.parts()) : "`" + field.key() + "` " + type(field))
                .collect(joining(", "));
    }

    private static String type(WireField field) {
        return switch (field.kind()) {
            case STR -> "str[" + field.size() + "]";
            case FIXED_BYTES -> "u8[" + field.size() + "]";
            case GROUP, INLINE, OPTIONALS -> partName(field);
            case REPEATED -> "list of " + type(field.parts().get(0)) + ", " + field.size() + " bytes each";
            case PACKED_MOVEMENTS -> "packed bits";
            case U8, U32, F32, TIME, UUID, VEC3, QUAT, BYTES, TEXT ->
                field.kind().name().toLowerCase(Locale.ROOT);
        };
    }

    private static String partName(WireField field) {
        return PARTS.keySet().stream()
                .filter(name -> PARTS.get(name).parts().equals(field.parts()))
                .findFirst()
                .orElseThrow();
    }

    /** The bytes that the fields always take, and a plus where there may be more. */
    private static String size(List<WireField> fields) {
        List<WireField> leaves = fields.stream().flatMap(WireTables::leaves).toList();
        int fixed = leaves.stream()
                .mapToInt(field -> switch (field.kind()) {
                    case BYTES, TEXT, OPTIONALS -> Integer.BYTES;
                    case REPEATED -> 0;
                    default -> field.size();
                })
                .sum();
        boolean varies = leaves.stream().anyMatch(field -> field.size() == 0 || field.kind() == Kind.REPEATED);
        return fixed + (varies ? "+" : "");
    }

    private static Stream<WireField> leaves(WireField field) {
        return field.kind() == Kind.GROUP || field.kind() == Kind.INLINE
                ? field.parts().stream().flatMap(WireTables::leaves)
                : Stream.of(field);
    }

    private static Map<String, WireField> parts() {
        Map<List<WireField>, WireField> byLayout = new HashMap<>();
        types().flatMap(type -> WireField.layoutOf(type).stream())
                .flatMap(WireTables::nested)
                .forEach(part -> byLayout.putIfAbsent(part.parts(), part));
        Map<String, WireField> byName = new HashMap<>();
        byLayout.values().forEach(part -> byName.put(part.key(), part));
        return byName;
    }

    private static Stream<WireField> nested(WireField field) {
        if (field.kind() == Kind.REPEATED) {
            return Stream.empty();
        }
        Stream<WireField> below = field.parts().stream().flatMap(WireTables::nested);
        return field.kind() == Kind.GROUP || field.kind() == Kind.OPTIONALS
                ? Stream.concat(Stream.of(field), below)
                : below;
    }

    private static Stream<MessageType> types() {
        return Arrays.stream(MessageType.values()).sorted(Comparator.comparingInt(MessageType::code));
    }
}
