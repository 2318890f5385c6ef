package dev.vwip.table.payload;

import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;

/** A group with its places settled. It and everything below it have the field indexes from first up to end. */
public record Block(int first, int end, FieldLayout[] fields, Branch[] branches) {
    /** A choice. Its selector counts the arms from 0 or, where it is optional, from 1, with 0 for none. */
    public record Branch(int first, int end, boolean optional, Block[] arms) {
        public int firstCode() {
            return optional ? 1 : 0;
        }

        public int lastCode() {
            return firstCode() + arms.length - 1;
        }

        public int width() {
            return FieldLayout.width(lastCode());
        }

        /** As it is coded in a payload, which makes it optional where that is redacted. */
        public Branch in(FieldValues values) {
            return values.redacted && !optional ? new Branch(first, end, true, arms) : this;
        }
    }

    /** Numbers the properties of a schema depth first. */
    static final class Builder {
        final List<FieldLayout> fields = new ArrayList<>();
        int slots;
        private final Layout owner;
        private final LayoutCache layouts;

        Builder(Layout owner, LayoutCache layouts) {
            this.layouts = layouts;
            this.owner = owner;
        }

        Block block(Group group) {
            int first = fields.size();
            FieldLayout[] own = group.properties().stream().map(this::field).toArray(FieldLayout[]::new);
            Branch[] branches = group.choices().stream().map(this::branch).toArray(Branch[]::new);
            return new Block(first, fields.size(), own, branches);
        }

        private Branch branch(Group.Choice choice) {
            int first = fields.size();
            Block[] arms = choice.arms().stream().map(this::block).toArray(Block[]::new);
            return new Branch(first, fields.size(), choice.optional(), arms);
        }

        private FieldLayout field(Property property) {
            FieldLayout field = new FieldLayout(owner, property, property.type(), fields.size(), slots, layouts);
            fields.add(field);
            slots += Math.max(1, field.lanes);
            return field;
        }
    }

    /** The index of the first property in or below this block that is present, or -1. */
    public int firstPresent(boolean[] present) {
        for (int i = first; i < end; i++) {
            if (present[i]) {
                return i;
            }
        }
        return -1;
    }

    /** The most, or the fewest, bits of selectors and fixed values. */
    public int headBits(boolean most) {
        int bits = Arrays.stream(fields).mapToInt(FieldLayout::fixedBits).sum();
        for (Branch branch : branches) {
            IntSummaryStatistics arms = Arrays.stream(branch.arms())
                    .mapToInt(arm -> arm.headBits(most))
                    .summaryStatistics();
            bits += branch.width() + (most ? arms.getMax() : branch.optional() ? 0 : arms.getMin());
        }
        return bits;
    }

    boolean contains(FieldLayout field) {
        return field.index >= first && field.index < end;
    }
}
