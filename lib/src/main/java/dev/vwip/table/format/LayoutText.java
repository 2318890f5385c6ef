package dev.vwip.table.format;

import dev.vwip.io.text.Printable;
import dev.vwip.schema.Property;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Type;
import dev.vwip.table.Table;
import dev.vwip.table.json.ToJson;
import dev.vwip.table.payload.Block;
import dev.vwip.table.payload.Block.Branch;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.JsonText;
import dev.vwip.table.payload.Layout;
import dev.vwip.table.payload.LayoutCache;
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
        List<String> lines = header(table);
        lines.addAll(new LayoutText().body(layout, "payload: "));
        LayoutCache layouts = new LayoutCache();
        for (Type.Struct struct : table.schema().structs()) {
            lines.addAll(List.of("", "struct " + struct.name()));
            lines.addAll(new LayoutText().body(layouts.of(struct), struct.name() + ": a length, then "));
        }
        return lines.stream().map(Printable::escape).toList();
    }

    private List<String> body(Layout layout, String label) {
        rows.add(List.of("bits", "nid", "property", "type", "semantic"));
        if (layout.hasOwnerOnly) {
            rows.add(List.of("1", "", "redacted?", "", ""));
        }
        block(layout.root, "");
        List<String> lines = new ArrayList<>(List.of(""));
        lines.addAll(aligned());
        lines.addAll(List.of("", label + size(layout)));
        return lines;
    }

    private static List<String> header(Table table) {
        Schema schema = table.schema();
        List<String> lines = new ArrayList<>();
        if (!schema.id().isEmpty()) {
            lines.add("id           " + schema.id());
        }
        lines.add("version      " + schema.version() + ", compatible with " + schema.compatible());
        lines.add("fingerprint  " + table.fingerprint());
        lines.add("table        " + table.toBytes().length + " bytes"
                + (table.format() > 1 ? ", format " + table.format() : ""));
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
                    property.fullType() + options(field),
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

    private static String options(FieldLayout field) {
        Property property = field.property();
        byte[] value = field.defaultValue();
        return (value == null
                        ? ""
                        : " = " + JsonText.shorten(ToJson.value(field, value).toString()))
                + (property.isOwnerOnly() ? ", owner only" : "")
                + (property.writer() == Property.Writer.BUBBLE ? ", bubble writes" : "")
                + (property.deprecated().isEmpty() ? "" : ", deprecated: " + property.deprecated());
    }

    private static String cost(FieldLayout field) {
        if (field.kind == FieldLayout.Kind.MAP || field.kind == FieldLayout.Kind.STRUCT) {
            return field.kind == FieldLayout.Kind.MAP ? "16+..." : "8+...";
        }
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
        int flag = layout.hasOwnerOnly ? 1 : 0;
        int least = flag + layout.root.headBits(false);
        int most = flag + layout.root.headBits(true);
        boolean variable = Arrays.stream(layout.fields).anyMatch(field -> !field.isFixed());
        return (least == most ? least + " bits" : least + " to " + most + " bits") + " of selectors and fixed values ("
                + (most + 7) / 8 + " bytes at most)" + (variable ? ", then each value of variable length" : "");
    }
}
