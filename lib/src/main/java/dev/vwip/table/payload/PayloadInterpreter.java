package dev.vwip.table.payload;

import dev.vwip.io.BadInputException;
import dev.vwip.table.payload.Block.Branch;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The payload format, by walking the layout. It is the reference, and the one source of messages about bad data. */
public final class PayloadInterpreter {
    private final Layout layout;
    private final long[] slots;
    private final boolean[] present;

    private final FieldValues state;

    PayloadInterpreter(FieldValues state) {
        this.state = state;
        layout = state.layout;
        slots = state.slots;
        present = state.present;
    }

    public void read(BitReader in) {
        Arrays.fill(present, false);
        state.redacted = layout.hasOwnerOnly && in.read(1) != 0;
        read(layout.root, in);
        in.align();
        for (FieldLayout field : layout.fields) {
            if (present[field.index] && !field.isFixed()) {
                readValue(field, in);
            }
        }
        in.requireEnd();
    }

    public void readValue(FieldLayout field, BitReader in) {
        try {
            if (field.isFixed()) {
                field.read(in, slots, field.slot);
            } else {
                int length = in.varint();
                int from = in.skip(length);
                state.checker.check(field, in.bytes(), from, length);
                slots[field.slot] = Spans.span(from, length);
            }
        } catch (BadInputException e) {
            throw field.blame(e);
        }
    }

    private void read(Block block, BitReader in) {
        for (FieldLayout field : block.fields()) {
            present[field.index] = !state.withholds(field);
            if (present[field.index] && field.isFixed()) {
                readValue(field, in);
            }
        }
        for (Branch declared : block.branches()) {
            Branch branch = declared.in(state);
            int code = (int) in.read(branch.width());
            if (code > branch.lastCode()) {
                throw new BadInputException("the switch of " + arms(branch) + " has no arm " + code);
            }
            if (code >= branch.firstCode()) {
                read(branch.arms()[code - branch.firstCode()], in);
            }
        }
    }

    void write(BitWriter out) {
        if (layout.hasOwnerOnly) {
            out.write(state.redacted ? 1 : 0, 1);
        }
        write(layout.root, -1, out);
        out.align();
        for (FieldLayout field : layout.fields) {
            if (present[field.index] && !field.isFixed() && !state.withholds(field)) {
                out.blob(state.source(field), Spans.from(slots[field.slot]), Spans.length(slots[field.slot]));
            }
        }
        FieldValues.requireSize(out.size());
    }

    /** The witness is a property whose presence calls for this block, or -1 for the root. */
    private void write(Block block, int witness, BitWriter out) {
        for (FieldLayout field : block.fields()) {
            if (isMissing(field)) {
                List<FieldLayout> all =
                        Arrays.stream(block.fields()).filter(this::isMissing).toList();
                throw missing(required(all.stream().map(FieldLayout::toString).toList()), witness);
            } else if (!state.withholds(field)) {
                field.write(slots, field.slot, out);
            }
        }
        for (Branch declared : block.branches()) {
            Branch branch = declared.in(state);
            int arm = chosenArm(branch);
            if (arm < 0 && !branch.optional()) {
                throw missing("one of " + arms(branch) + " is required", witness);
            }
            out.write(arm + branch.firstCode(), branch.width());
            if (arm >= 0) {
                write(branch.arms()[arm], branch.arms()[arm].firstPresent(present), out);
            }
        }
    }

    private int chosenArm(Branch branch) {
        int chosen = -1;
        for (int arm = 0; arm < branch.arms().length; arm++) {
            int found = branch.arms()[arm].firstPresent(present);
            if (found >= 0 && chosen >= 0) {
                throw new BadInputException(layout.fields[branch.arms()[chosen].firstPresent(present)] + " and "
                        + layout.fields[found] + " are in different arms of one switch");
            }
            chosen = found >= 0 ? arm : chosen;
        }
        return chosen;
    }

    private boolean isMissing(FieldLayout field) {
        return !present[field.index] && !state.withholds(field);
    }

    /** Such as {@code the properties a, b and c are required}. */
    public static String required(List<String> names) {
        int last = names.size() - 1;
        return last == 0
                ? "the property " + names.get(0) + " is required"
                : "the properties " + String.join(", ", names.subList(0, last)) + " and " + names.get(last)
                        + " are required";
    }

    private BadInputException missing(String what, int witness) {
        return new BadInputException(what + (witness < 0 ? "" : " with " + layout.fields[witness]));
    }

    private String arms(Branch branch) {
        return Arrays.stream(branch.arms())
                .limit(8)
                .map(arm -> layout.fields[arm.first()].toString())
                .collect(Collectors.joining(", "));
    }
}
