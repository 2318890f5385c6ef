package dev.vwip.table.format;

import dev.vwip.io.text.Printable;
import dev.vwip.schema.Property;
import dev.vwip.schema.Schema;
import dev.vwip.table.Table;
import dev.vwip.table.payload.Block;
import dev.vwip.table.payload.Block.Branch;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A table's layout for people: what goes on the wire, in order, and what each part costs. */
public final class LayoutText {
    private final List<List<String>> rows = new ArrayList<>();

    private LayoutText() {}

    public static List<String> lines(Table table, Layout layout) {
        LayoutText text = new LayoutText();
        text.rows.add(List.of("bits", "nid", "property", "type", "semantic"));
        text.block(layout.root, "");
        List<String> lines = header(table);
        lines.add("");
        lines.addAll(text.aligned());
        lines.add("");
        lines.add("payload: " + size(layout));
        return lines.stream().map(Printable::escape).toList();
    }

    private static List<String> header(Table table) {
        Schema schema = table.schema();
        List<String> lines = new ArrayList<>();
        if (!schema.id().isEmpty()) {
            lines.add("id           " + schema.id());
        }
        lines.add("version      " + schema.version() + ", compatible with " + schema.compatible());
        lines.add("fingerprint  " + table.fingerprint());
        lines.add("table        " + table.toBytes().length + " bytes");
        schema.interfaces()
                .forEach((uri, restriction) -> lines.add(
                        "interface    " + uri + " (" + restriction.name().toLowerCase(Locale.ROOT) + ")"));
        return lines;
    }

    private void block(Block block, String indent) {
        for (FieldLayout field : block.fields()) {
            Property property = field.property();
            rows.add(List.of(
                    cost(field),
                    "" + property.nid(),
                    indent + property.name(),
                    property.fullType(),
                    property.semantic()));
        }
        for (Branch branch : block.branches()) {
            branch(branch, indent);
        }
    }

    private void branch(Branch branch, String indent) {
        boolean isSwitch = branch.arms().length > 1;
        String label = !isSwitch ? "optional:" : branch.optional() ? "optional switch:" : "switch:";
        rows.add(List.of("" + branch.width(), "", indent + label, "", ""));
        for (int arm = 0; arm < branch.arms().length; arm++) {
            if (isSwitch) {
                rows.add(List.of("", "", indent + "  arm " + (branch.firstCode() + arm) + ":", "", ""));
            }
            block(branch.arms()[arm], indent + (isSwitch ? "    " : "  "));
        }
    }

    private static String cost(FieldLayout field) {
        if (field.kind == FieldLayout.Kind.LIST) {
            return field.element().isFixed() ? "16+" + field.element().fixedBits() + "n" : "16+...";
        }
        return field.isFixed() ? "" + field.fixedBits() : "8+8n";
    }

    private List<String> aligned() {
        int[] widths = IntStream.range(0, 4)
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(1))
                .toArray();
        String format = "%" + widths[0] + "s  %" + widths[1] + "s  %-" + widths[2] + "s  %-" + Math.min(40, widths[3])
                + "s  %s";
        return rows.stream()
                .map(row -> String.format(format, row.toArray()).stripTrailing())
                .toList();
    }

    private static String size(Layout layout) {
        int least = layout.root.headBits(false);
        int most = layout.root.headBits(true);
        boolean variable = Arrays.stream(layout.fields).anyMatch(field -> !field.isFixed());
        return (least == most ? least + " bits" : least + " to " + most + " bits") + " of selectors and fixed values ("
                + (most + 7) / 8 + " bytes at most)" + (variable ? ", then each value of variable length" : "");
    }
}
