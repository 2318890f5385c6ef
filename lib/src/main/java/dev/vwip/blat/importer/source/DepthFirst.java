package dev.vwip.blat.importer.source;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** Walks a tree of any depth, each node before its children and those in order. */
public final class DepthFirst {
    private record Pending<N, S>(N node, S fromParent) {}

    private DepthFirst() {}

    /** Gives {@code visit} each node and what it returned for the node's parent, or {@code start} for the root. */
    public static <N, S> void walk(N root, Function<N, List<N>> children, S start, BiFunction<N, S, S> visit) {
        Deque<Pending<N, S>> pending = new ArrayDeque<>(List.of(new Pending<>(root, start)));
        while (!pending.isEmpty()) {
            Pending<N, S> next = pending.pop();
            S handedDown = visit.apply(next.node(), next.fromParent());
            List<N> below = children.apply(next.node());
            for (int i = below.size() - 1; i >= 0; i--) {
                pending.push(new Pending<>(below.get(i), handedDown));
            }
        }
    }

    public static <N> void walk(N root, Function<N, List<N>> children, Consumer<N> visit) {
        walk(root, children, root, (node, parent) -> {
            visit.accept(node);
            return node;
        });
    }
}
