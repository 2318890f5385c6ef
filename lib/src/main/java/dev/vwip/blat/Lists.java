package dev.vwip.blat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The scope of a mesh or a channel: lists of numbers, each at most once and in any order. */
final class Lists implements Scope {
    private final Tag owner;
    private final Function<String, NumberList.@Nullable Shape> shapes;
    private final Opener opener;
    private final Consumer<Lists> end;
    private final Map<String, NumberList> lists = new HashMap<>();

    /** Starts reading a list. */
    interface Opener {
        NumberList open(Tag tag, NumberList.Shape shape);
    }

    Lists(Tag owner, Function<String, NumberList.@Nullable Shape> shapes, Opener opener, Consumer<Lists> end) {
        this.owner = owner;
        this.shapes = shapes;
        this.opener = opener;
        this.end = end;
    }

    @Override
    public @Nullable Scope child(Tag tag) {
        NumberList.Shape shape = shapes.apply(tag.name);
        if (shape == null) {
            return null;
        }
        NumberList list = opener.open(tag, shape);
        if (lists.put(tag.name, list) != null) {
            tag.error("duplicate-element", "<" + owner.name + "> already has <" + tag.name + ">");
        }
        return list;
    }

    @Override
    public void end() {
        end.accept(this);
    }

    Optional<NumberList> find(String name) {
        return Optional.ofNullable(lists.get(name));
    }

    float[] optional(String name) {
        return find(name).map(NumberList::values).orElseGet(() -> new float[0]);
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
