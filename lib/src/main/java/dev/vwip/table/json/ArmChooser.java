package dev.vwip.table.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.io.BadInputException;
import dev.vwip.table.payload.Block;
import dev.vwip.table.payload.Block.Branch;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldValues;
import dev.vwip.table.payload.JsonText;
import dev.vwip.table.payload.Layout;
import dev.vwip.table.payload.PayloadInterpreter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides which properties some keys stand for. Keys are names, and a name may be in several arms of a switch.
 *
 * <p>A fresh key must be used. An old key, from the payload that is being updated, is used where it still has a place.
 * Of the arms that fit, the one that a hint names wins, then the one that the payload is in, then the one that keeps
 * most keys. Sets are of field indexes, and a key puts every field of its name in the set.
 */
final class ArmChooser {
    /** The key whose value lists a nid of each arm that is meant. */
    static final String HINT = "$arm";

    private sealed interface Outcome {}

    /** The properties chosen and, where that took a guess, what to tell the user. */
    private record Fit(BitSet fields, @Nullable String doubt) implements Outcome {}

    private record Misfit(String reason) implements Outcome {}

    private final FieldValues state;
    private final Layout layout;
    private final boolean[] current;
    private final BitSet fresh = new BitSet();
    private final BitSet usable = new BitSet();
    private final BitSet cleared = new BitSet();
    private final BitSet hinted = new BitSet();
    private final SortedSet<Integer> neededHints = new TreeSet<>();

    ArmChooser(FieldValues state) {
        this.state = state;
        layout = state.layout;
        current = state.present;
    }

    /** Notes a key whose value is null. */
    void clear(String name) {
        for (FieldLayout field : layout.named(name)) {
            cleared.set(field.index, current[field.index]);
        }
    }

    void offer(String name, boolean isFresh) {
        for (FieldLayout field : layout.named(name)) {
            usable.set(field.index);
            fresh.set(field.index, isFresh);
        }
    }

    void hint(JsonNode nids) {
        for (JsonNode nid : nids.isArray() ? nids : List.of(nids)) {
            FieldLayout field =
                    nid.isIntegralNumber() && nid.canConvertToInt() ? layout.byNid.get(nid.intValue()) : null;
            if (field == null) {
                throw JsonText.expected("the nids of properties in \"" + HINT + "\"", nid);
            }
            hinted.set(field.index);
        }
    }

    BitSet choose() {
        Outcome outcome = block(layout.root);
        if (!(outcome instanceof Fit fit)) {
            throw new BadInputException(((Misfit) outcome).reason());
        }
        if (fit.doubt() != null) {
            throw new BadInputException(fit.doubt());
        }
        for (int index = fresh.nextSetBit(0); index >= 0 && state.redacted; index = fresh.nextSetBit(index + 1)) {
            String name = layout.fields[index].name();
            if (layout.named(name).stream().noneMatch(field -> fit.fields().get(field.index))) {
                throw new BadInputException(
                        "the property '" + name + "' is for the object's owner only, and this payload is redacted");
            }
        }
        hinted.stream().filter(index -> !fit.fields().get(index)).findFirst().ifPresent(index -> {
            throw new BadInputException(
                    "\"" + HINT + "\" names " + layout.fields[index] + ", which the keys do not choose");
        });
        return fit.fields();
    }

    /** The nids that the names of the current properties need beside them, to stand for those properties again. */
    SortedSet<Integer> neededHints() {
        for (FieldLayout field : layout.fields) {
            if (current[field.index]) {
                offer(field.name(), true);
            }
        }
        block(layout.root);
        return neededHints;
    }

    private Outcome block(Block block) {
        BitSet chosen = new BitSet();
        List<String> missing = new ArrayList<>();
        for (FieldLayout field : block.fields()) {
            if (state.withholds(field)) {
                continue;
            }
            chosen.set(field.index);
            if (!usable.get(field.index) && !takesDefault(field, block)) {
                missing.add("'" + field.name() + "'");
            }
        }
        List<String> reasons = new ArrayList<>();
        if (!missing.isEmpty()) {
            reasons.add(PayloadInterpreter.required(missing) + because(block));
        }
        String doubt = null;
        for (Branch branch : block.branches()) {
            Outcome outcome = branch(branch.in(state));
            if (outcome instanceof Fit fit) {
                chosen.or(fit.fields());
                doubt = doubt != null ? doubt : fit.doubt();
            } else {
                reasons.add(((Misfit) outcome).reason());
            }
        }
        return reasons.isEmpty() ? new Fit(chosen, doubt) : new Misfit(String.join("; ", reasons));
    }

    /** A null takes a property's group away, though it has a default; only the root cannot go. */
    private boolean takesDefault(FieldLayout field, Block block) {
        return field.defaultValue() != null && (block.equals(layout.root) || !cleared.get(field.index));
    }

    /** How many keys a fit uses, which leaves out its defaults. */
    private int keys(Fit fit) {
        return (int) fit.fields().stream().filter(usable::get).count();
    }

    private String because(Block block) {
        int given = fresh.nextSetBit(block.first());
        boolean conditional = !block.equals(layout.root);
        return conditional && given >= 0 && given < block.end() ? " with '" + layout.fields[given].name() + "'" : "";
    }

    private Outcome branch(Branch branch) {
        int given = freshNames(branch.first(), branch.end());
        List<Block> arms = new ArrayList<>();
        List<Fit> fits = new ArrayList<>();
        List<String> reasons = new ArrayList<>();
        for (Block arm : branch.arms()) {
            if (isCandidate(branch, arm, given)) {
                Outcome outcome = block(arm);
                if (outcome instanceof Fit fit) {
                    arms.add(arm);
                    fits.add(fit);
                } else {
                    reasons.add(((Misfit) outcome).reason());
                }
            }
        }
        if (!fits.isEmpty()) {
            return best(arms, fits);
        }
        return branch.optional() && given == 0 ? new Fit(new BitSet(), null) : misfit(branch, given, reasons);
    }

    private boolean isCandidate(Branch branch, Block arm, int given) {
        return any(usable, arm.first(), arm.end())
                && freshNames(arm.first(), arm.end()) == given
                && (any(hinted, arm.first(), arm.end()) || !any(hinted, branch.first(), branch.end()));
    }

    private Fit best(List<Block> arms, List<Fit> fits) {
        for (int i = 0; i < arms.size(); i++) {
            int present = arms.get(i).firstPresent(current);
            if (present >= 0) {
                if (fits.size() > 1) {
                    neededHints.add(layout.fields[present].property().nid());
                }
                return fits.get(i);
            }
        }
        int most = fits.stream().mapToInt(this::keys).max().orElse(0);
        List<Fit> fullest = fits.stream().filter(fit -> keys(fit) == most).toList();
        return fullest.size() == 1 || most == 0
                ? fullest.get(0)
                : new Fit(fullest.get(0).fields(), doubt(fullest));
    }

    private String doubt(List<Fit> fits) {
        return "the keys fit more than one arm of a switch; say which with "
                + fits.stream()
                        .limit(8)
                        .map(fit -> layout.fields[fit.fields().nextSetBit(0)].property())
                        .map(p -> "\"" + HINT + "\": " + p.nid()
                                + (p.semantic().isEmpty() ? "" : " (" + p.semantic() + ")"))
                        .collect(Collectors.joining(" or "));
    }

    private Misfit misfit(Branch branch, int given, List<String> reasons) {
        if (!reasons.isEmpty()) {
            return new Misfit(reasons.stream().distinct().limit(4).collect(Collectors.joining(", or ")));
        }
        if (given == 0) {
            List<Block> arms = List.of(branch.arms());
            return new Misfit("one of " + names(arms.stream().map(Block::first).toList()) + " is required");
        }
        String keys = names(fresh.get(branch.first(), branch.end()).stream()
                .mapToObj(index -> index + branch.first())
                .toList());
        String which = any(hinted, branch.first(), branch.end())
                ? "the arm that \"" + HINT + "\" names does not have"
                : "no one arm of the switch has";
        return new Misfit(which + " all of " + keys);
    }

    private String names(List<Integer> indexes) {
        return indexes.stream()
                .map(index -> "'" + layout.fields[index].name() + "'")
                .distinct()
                .limit(12)
                .collect(Collectors.joining(", "));
    }

    private int freshNames(int first, int end) {
        BitSet names = new BitSet();
        for (int index = fresh.nextSetBit(first); index >= 0 && index < end; index = fresh.nextSetBit(index + 1)) {
            names.set(layout.named(layout.fields[index].name()).get(0).index);
        }
        return names.cardinality();
    }

    private static boolean any(BitSet set, int first, int end) {
        int next = set.nextSetBit(first);
        return next >= 0 && next < end;
    }
}
