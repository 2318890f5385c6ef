package dev.vwip.blat.importer.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DepthFirstTest {
    @Test
    void visitsInOrderAndHandsDown() {
        Map<String, List<String>> tree = Map.of("a", List.of("b", "d"), "b", List.of("c"));
        List<String> paths = new ArrayList<>();
        DepthFirst.walk("a", node -> tree.getOrDefault(node, List.of()), "/", (node, above) -> {
            paths.add(above + node);
            return above + node;
        });
        assertThat(paths).containsExactly("/a", "/ab", "/abc", "/ad");
    }

    @Test
    void needsNoStackForALongChain() {
        List<Integer> seen = new ArrayList<>();
        DepthFirst.walk(1, node -> node < 200_000 ? List.of(node + 1) : List.of(), seen::add);
        assertThat(seen).hasSize(200_000);
    }
}
