package dev.vwip.load.scenario;

import dev.vwip.io.BadInputException;
import dev.vwip.io.file.TypedText;
import dev.vwip.io.text.Excerpt;
import dev.vwip.io.text.Plural;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;

/** Reads a CSV file whose first row names the variables that each later row gives to a participant. */
public final class CsvRows {
    private static final int MAX_CHARACTERS = 16 << 20;
    private static final int MAX_COLUMNS = 100;
    private static final int MAX_ROWS = 1_000_000;

    /** Excel's way to name the delimiter, in a line of its own. */
    private static final Pattern DELIMITER_HINT = Pattern.compile("\\Asep=.(?=\\R)");

    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");
    private static final Pattern UNIT = Pattern.compile("-?|\\(.*\\)");

    private final List<Map<String, String>> rows = new ArrayList<>();
    /** Each variable, and its column. */
    private final Map<String, Integer> columns = new HashMap<>();

    private int width;
    private long headerLine;

    /** The line of the latest row if it looks like a spreadsheet's totals, or else 0. */
    private long totalsLine;

    private CsvRows() {}

    /** Throws {@link BadInputException}, with the file and line, for the first mistake. */
    public static List<Map<String, String>> read(String file, InputStream bytes) throws IOException {
        String text = DELIMITER_HINT.matcher(text(file, bytes)).replaceFirst("");
        String header = text.lines().filter(line -> !line.isBlank()).findFirst().orElse("");
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter(header))
                .setIgnoreSurroundingSpaces(true)
                .get();
        CsvRows table = new CsvRows();
        long line = 1;
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord row : parser) {
                table.add(row.toList(), line);
                line = parser.getCurrentLineNumber() + 1;
            }
        } catch (UncheckedIOException e) {
            throw new BadInputException(
                    file + ":" + line + ": a quote is not closed, or text follows it; inside quotes, write \" as \"\"",
                    e);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(file + ":" + line + ": " + e.getMessage(), e);
        }
        if (table.rows.isEmpty()) {
            throw new BadInputException(
                    file + ": it needs a row that names the columns, and at least one row of values");
        } else if (table.totalsLine > 0) {
            throw new BadInputException(file + ":" + table.totalsLine
                    + ": the last row looks like totals; delete it, or move it up if it is a participant's");
        }
        return List.copyOf(table.rows);
    }

    /** No column's name has one of these in it. With one column, it is a comma. */
    private static char delimiter(String header) {
        return (char)
                header.chars().filter(c -> ",;\t|".indexOf(c) >= 0).findFirst().orElse(',');
    }

    private static String text(String file, InputStream bytes) throws IOException {
        StringWriter text = new StringWriter();
        try {
            if (IOUtils.copyLarge(TypedText.reader(bytes), text, 0, MAX_CHARACTERS + 1) > MAX_CHARACTERS) {
                throw new BadInputException(file + ": a CSV file has at most 16,777,216 characters");
            }
        } catch (CharacterCodingException e) {
            throw new BadInputException(file + ": this is not UTF-8 text; save it as CSV UTF-8", e);
        }
        int zero = text.getBuffer().indexOf("\0");
        if (zero >= 0) {
            long line = text.getBuffer().substring(0, zero + 1).lines().count();
            throw new BadInputException(
                    file + ":" + line + ": this is not UTF-8 text, since it has a NUL character; save it as CSV UTF-8");
        }
        return text.toString();
    }

    private void add(List<String> cells, long line) {
        int filled = cells.size();
        while (filled > 0 && cells.get(filled - 1).isBlank()) {
            filled--;
        }
        if (filled == 0) {
            return;
        } else if (columns.isEmpty()) {
            name(cells.subList(0, filled));
            headerLine = line;
        } else if (filled > width || cells.size() < width) {
            throw new IllegalArgumentException(
                    "this row has "
                            + Plural.counted(Math.max(filled, Math.min(cells.size(), width)), "value") + ", and line "
                            + headerLine + " names " + Plural.counted(width, "column")
                            + "; the first row must name them all, with no title above it, and a value with the delimiter in it needs quotes");
        } else if (rows.size() == MAX_ROWS) {
            throw new IllegalArgumentException("a CSV file has at most 1,000,000 rows");
        } else if (rows.isEmpty() && cells.stream().allMatch(UNIT.asMatchPredicate())) {
            throw new IllegalArgumentException(
                    "this row looks like the columns' units; delete it, or move it down if it is a participant's");
        } else {
            totalsLine = !rows.isEmpty() && TOTAL.matcher(cells.get(0)).matches() ? line : 0;
            rows.add(columns.entrySet().stream()
                    .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, column -> cells.get(column.getValue()))));
        }
    }

    /** {@code First name} is {@code $First_name}, and also {@code $first_name}. */
    private void name(List<String> header) {
        if (header.size() > MAX_COLUMNS) {
            throw new IllegalArgumentException("a CSV file has at most " + MAX_COLUMNS + " columns");
        }
        for (String cell : header) {
            String name = cell.replaceAll("[\\h-]+", " ").strip().replace(' ', '_');
            try {
                columns.put(Variables.name(name), width);
                columns.put(Variables.name(name.toLowerCase(Locale.ROOT)), width);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "the first row must name the columns: "
                                + (name.isEmpty()
                                        ? "column " + (width + 1) + " has no name"
                                        : e.getMessage() + "; delete any title or note above it"),
                        e);
            }
            if (columns.values().stream().distinct().count() != ++width
                    || header.stream().filter(cell::equalsIgnoreCase).count() > 1) {
                throw new IllegalArgumentException("two columns are named " + Excerpt.quoted(name));
            }
        }
    }
}
