package dev.vwip.blat.xml;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A mesh or a channel, whose children are lists of numbers, each at most once and in any order. */
final class NumberListParent implements ElementHandler {
    private final StartTag owner;
    private final Function<StartTag, @Nullable NumberListReader> open;
    private final Consumer<NumberListParent> end;
    private final Map<String, NumberListReader> lists = new HashMap<>();

    /** @param open starts reading a child, or gives null if there is no such list */
    NumberListParent(
            StartTag owner, Function<StartTag, @Nullable NumberListReader> open, Consumer<NumberListParent> end) {
        this.owner = owner;
        this.open = open;
        this.end = end;
    }

    @Override
    public @Nullable ElementHandler child(StartTag tag) {
        NumberListReader list = open.apply(tag);
        if (list != null && lists.put(tag.name, list) != null) {
            tag.error("duplicate-element", "<" + owner.name + "> already has <" + tag.name + ">");
        }
        return list;
    }

    @Override
    public void end() {
        end.accept(this);
    }

    Optional<NumberListReader> find(String name) {
        return Optional.ofNullable(lists.get(name));
    }

    float[] optional(String name) {
        return find(name).map(NumberListReader::values).orElseGet(() -> new float[0]);
    }

    float[] required(String name) {
        if (!lists.containsKey(name)) {
            owner.error("missing-element", "<" + owner.name + "> needs <" + name + ">");
        }
        return optional(name);
    }

    int[] requiredIndices(String name) {
        float[] values = required(name);
        int[] indices = new int[values.length];
        Arrays.setAll(indices, i -> (int) values[i]);
        return indices;
    }
}
