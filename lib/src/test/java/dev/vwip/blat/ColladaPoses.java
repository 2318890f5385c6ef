package dev.vwip.blat;

import dev.vwip.blat.importer.source.XmlTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.w3c.dom.Element;

/** Skins a COLLADA file straight from its XML at one of its keys, sharing no arithmetic with the importer. */
final class ColladaPoses {
    private final Element root;
    private final Map<String, Element> byUrl = new HashMap<>();

    /** The file has one skin and is Z-up, and its nodes are placed and animated by whole matrices. */
    ColladaPoses(Path file) throws IOException {
        root = XmlTree.read(file).getDocumentElement();
        XmlTree.below(root, "*").forEach(element -> byUrl.put("#" + element.getAttribute("id"), element));
    }

    List<String> jointNames() {
        return List.of(input(first("joints"), "JOINT").getTextContent().strip().split("\\s+"));
    }

    double[] times() {
        return numbers(input(first("sampler"), "INPUT"));
    }

    List<double[]> positions(int key) {
        double[] points = numbers(input(first("vertices"), "POSITION"));
        double[] weights = numbers(input(first("vertex_weights"), "WEIGHT"));
        double[] counts =
                numbers(XmlTree.below(first("vertex_weights"), "vcount").get(0));
        double[] pairs = numbers(first("v"));
        List<double[]> matrices = IntStream.range(0, jointNames().size())
                .mapToObj(joint -> skinning(joint, key))
                .toList();
        List<double[]> posed = new ArrayList<>();
        for (int vertex = 0, pair = 0; vertex < counts.length; vertex++) {
            double[] sum = new double[4];
            for (int i = 0; i < counts[vertex]; i++, pair += 2) {
                for (int cell = 0; cell < 16; cell++) {
                    sum[cell / 4] += weights[(int) pairs[pair + 1]]
                            * matrices.get((int) pairs[pair])[cell]
                            * (cell % 4 == 3 ? 1 : points[3 * vertex + cell % 4]);
                }
            }
            posed.add(new double[] {sum[0] / sum[3], sum[2] / sum[3], -sum[1] / sum[3]});
        }
        return posed;
    }

    private double[] skinning(int joint, int key) {
        String sid = jointNames().get(joint);
        Element node = XmlTree.below(root, "node").stream()
                .filter(candidate -> candidate.getAttribute("sid").equals(sid))
                .findFirst()
                .orElseThrow();
        double[] inverseBind =
                Arrays.copyOfRange(numbers(input(first("joints"), "INV_BIND_MATRIX")), 16 * joint, 16 * joint + 16);
        double[] matrix = product(inverseBind, numbers(first("bind_shape_matrix")));
        for (; node.getTagName().equals("node"); node = (Element) node.getParentNode()) {
            matrix = XmlTree.children(node).get(0).getTagName().equals("matrix")
                    ? product(local(node, key), matrix)
                    : matrix;
        }
        return matrix;
    }

    private double[] local(Element node, int key) {
        return XmlTree.below(root, "channel").stream()
                .filter(channel -> channel.getAttribute("target").equals(node.getAttribute("id") + "/transform"))
                .findFirst()
                .map(channel -> Arrays.copyOfRange(
                        numbers(input(byUrl.get(channel.getAttribute("source")), "OUTPUT")), 16 * key, 16 * key + 16))
                .orElseGet(() -> numbers(XmlTree.children(node).get(0)));
    }

    private static double[] product(double[] a, double[] b) {
        return IntStream.range(0, 16)
                .mapToDouble(cell -> IntStream.range(0, 4)
                        .mapToDouble(k -> a[cell / 4 * 4 + k] * b[4 * k + cell % 4])
                        .sum())
                .toArray();
    }

    private Element first(String name) {
        return XmlTree.below(root, name).get(0);
    }

    private Element input(Element owner, String semantic) {
        Element input = XmlTree.children(owner).stream()
                .filter(child -> child.getAttribute("semantic").equals(semantic))
                .findFirst()
                .orElseThrow();
        return XmlTree.children(byUrl.get(input.getAttribute("source"))).get(0);
    }

    private static double[] numbers(Element element) {
        return Arrays.stream(element.getTextContent().strip().split("\\s+"))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
