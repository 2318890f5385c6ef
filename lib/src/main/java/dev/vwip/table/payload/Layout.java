package dev.vwip.table.payload;

import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Group;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A root or a struct with every place settled: the one form that the codec, JSON, deltas and projection all work from. */
public final class Layout {
    /** Generating code costs about as much as interpreting this many payloads. */
    public static final int USES_BEFORE_SPECIALISING = 5000;

    public final Block root;
    /** In depth-first order, which is their order in a payload. */
    public final FieldLayout[] fields;

    public final List<FieldLayout> inNidOrder;
    public final int slots;
    public final Map<String, List<FieldLayout>> byName = new LinkedHashMap<>();
    public final Map<Integer, FieldLayout> byNid = new HashMap<>();

    public final int maxHeadBytes;
    /** Whether its head starts with the bit that says if a payload is redacted. */
    public final boolean hasOwnerOnly;

    final boolean hasDefaults;
    private final Function<Layout, @Nullable Codec> compiler;

    // Threads race for these without harm: a lost count delays the codec, and a codec has no state to publish.
    private int uses;
    private @Nullable Codec codec;

    Layout(Group group, LayoutCache layouts, Function<Layout, @Nullable Codec> compiler) {
        this.compiler = compiler;
        Block.Builder builder = new Block.Builder(this, layouts);
        root = builder.block(group);
        fields = builder.fields.toArray(FieldLayout[]::new);
        slots = builder.slots;
        hasOwnerOnly = builder.fields.stream().anyMatch(field -> field.ownerOnly);
        // A redacted head has its flag, and at most one more bit for each selector, of which there are fewer than
        // fields.
        maxHeadBytes = (root.headBits(true) + (hasOwnerOnly ? 1 + fields.length : 0) + 7) / 8;
        inNidOrder = builder.fields.stream()
                .sorted(Comparator.comparingInt(field -> field.property().nid()))
                .toList();
        for (FieldLayout field : inNidOrder) {
            byName.computeIfAbsent(field.name(), name -> new ArrayList<>()).add(field);
            byNid.put(field.property().nid(), field);
        }
        hasDefaults = checkDefaults();
    }

    /** Returns whether there is any. */
    private boolean checkDefaults() {
        boolean any = false;
        for (FieldLayout field : fields) {
            byte[] value = field.defaultValue();
            try {
                if (value != null) {
                    new ValueChecker(this).check(field, value);
                    any = true;
                }
            } catch (BadInputException e) {
                throw field.badDefault(e);
            }
        }
        return any;
    }

    /** Counts a use, and gives the generated code once there have been enough. */
    @Nullable
    public Codec codec() {
        if (codec == null && uses < USES_BEFORE_SPECIALISING && ++uses >= USES_BEFORE_SPECIALISING) {
            specialise();
        }
        return codec;
    }

    public void specialise() {
        codec = compiler.apply(this);
    }

    public boolean sharesNames() {
        return byName.size() < fields.length;
    }

    /** The one or more properties of that name. */
    public List<FieldLayout> named(String name) {
        List<FieldLayout> found = byName.get(name);
        if (found == null) {
            String hint = NearMiss.hint(name, byName.keySet());
            String all = byName.size() > 30 ? "" : "; the schema has " + String.join(", ", byName.keySet());
            throw new BadInputException(
                    "unknown property '" + JsonText.shorten(name) + "'" + (hint.isEmpty() ? all : hint));
        }
        return found;
    }

    /** The property of a name that no two arms share. */
    public FieldLayout field(String name) {
        List<FieldLayout> named = named(name);
        if (named.size() > 1) {
            throw new BadInputException("several arms have this name, so ask by nid: " + named);
        }
        return named.get(0);
    }

    public FieldLayout field(int nid) {
        FieldLayout field = byNid.get(nid);
        if (field == null) {
            throw new BadInputException("the schema has no nid " + nid);
        }
        return field;
    }

    /** Removes the innermost group that holds the field, with all below it. A field of the root goes alone. */
    public void clearGroup(FieldLayout field, boolean[] present) {
        Block group = descend(field, present, false);
        if (field.index < root.fields().length) {
            present[field.index] = false;
        } else {
            Arrays.fill(present, group.first(), group.end(), false);
        }
    }

    /** Removes whatever is in another arm of the switches above the field. */
    public void clearRivals(FieldLayout field, boolean[] present) {
        descend(field, present, true);
    }

    private Block descend(FieldLayout field, boolean[] present, boolean clearRivals) {
        Block block = root;
        while (field.index >= block.first() + block.fields().length) {
            Block.Branch branch = branchHolding(block, field);
            block = armHolding(branch, field);
            if (clearRivals) {
                Arrays.fill(present, branch.first(), block.first(), false);
                Arrays.fill(present, block.end(), branch.end(), false);
            }
        }
        return block;
    }

    private static Block.Branch branchHolding(Block block, FieldLayout field) {
        int i = 0;
        while (block.branches()[i].end() <= field.index) {
            i++;
        }
        return block.branches()[i];
    }

    private static Block armHolding(Block.Branch branch, FieldLayout field) {
        int i = 0;
        while (!branch.arms()[i].contains(field)) {
            i++;
        }
        return branch.arms()[i];
    }
}
