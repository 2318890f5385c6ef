package dev.vwip.blat.importer.fbx;

import static dev.vwip.blat.importer.fbx.FbxRecords.id;
import static dev.vwip.blat.importer.fbx.FbxRecords.value;

import dev.vwip.blat.importer.source.DepthFirst;
import dev.vwip.blat.model.BlatLimits;
import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;

/**
 * The bind matrices of an FBX file. A model has a geometry, which has a skin, which has a cluster for each joint. The
 * cluster's {@code Transform}, as it is stored, leads from the model's space to the joint's at the time of binding.
 * The same pass collects the models' {@link FbxScalings}.
 */
public final class FbxClusters {
    private static final long ROOT = 0;
    private static final Set<String> PATHS = Set.of(
            "/Objects",
            "/Objects/Model",
            "/Objects/Deformer",
            "/Objects/Deformer/Transform",
            "/Objects/Deformer/Transform/a",
            "/Connections",
            "/Connections/C");

    private final Map<Long, String> modelNames = new HashMap<>();
    private final Map<Long, Matrix4x3dc> transforms = new HashMap<>();
    private final Map<Long, List<Long>> parts = new HashMap<>();
    private final Map<String, List<Long>> modelsByName = new HashMap<>();
    private final List<Long> models = new ArrayList<>();
    private final FbxScalings scalings = new FbxScalings();
    private long deformer;
    private int descendants;

    private FbxClusters() {}

    /** Throws {@link BadInputException} if the file is damaged. */
    public static FbxClusters read(InputStream in) throws IOException {
        FbxClusters clusters = new FbxClusters();
        Set<String> paths = new HashSet<>(PATHS);
        paths.addAll(FbxScalings.PATHS);
        try {
            new FbxRecords(paths, clusters::visit).read(in);
        } catch (NumberFormatException e) {
            throw new BadInputException("an id, a matrix or a property has a malformed number", e);
        }
        clusters.listModels();
        return clusters;
    }

    /** Of each model below the root, depth first. */
    public List<FbxScalings.Scaling> scalings() {
        return models.stream().skip(1).map(scalings::of).toList();
    }

    boolean hasModel(String name) {
        return modelsByName.containsKey(name);
    }

    /**
     * The matrices that bind a model, by the joint's name. There is one for each, unless names or skins are doubled.
     *
     * @param namesakes how many models of this name come before it, depth first
     */
    public Map<String, List<Matrix4x3dc>> of(String model, int namesakes) {
        Map<String, List<Matrix4x3dc>> found = new HashMap<>();
        modelsByName.getOrDefault(model, List.of()).stream()
                .skip(namesakes)
                .limit(1)
                .flatMap(this::partsOf)
                .filter(geometry -> !modelNames.containsKey(geometry))
                .flatMap(this::partsOf)
                .flatMap(this::partsOf)
                .forEach(cluster -> add(cluster, found));
        return found;
    }

    private void add(long cluster, Map<String, List<Matrix4x3dc>> found) {
        Matrix4x3dc transform = transforms.get(cluster);
        if (transform != null) {
            partsOf(cluster)
                    .filter(modelNames::containsKey)
                    .findFirst()
                    .ifPresent(joint -> found.computeIfAbsent(name(joint), key -> new ArrayList<>())
                            .add(transform));
        }
    }

    private Stream<Long> partsOf(long object) {
        return parts.getOrDefault(object, List.of()).stream();
    }

    private String name(long model) {
        return modelNames.getOrDefault(model, "RootNode");
    }

    /** In the order of Assimp's nodes: depth first, and children in the order of their connections. */
    private void listModels() {
        DepthFirst.walk(ROOT, this::childrenOf, model -> {
            models.add(model);
            modelsByName.computeIfAbsent(name(model), key -> new ArrayList<>()).add(model);
        });
    }

    /** Connections can form a cycle, which the limit ends. */
    private List<Long> childrenOf(long model) {
        List<Long> children = partsOf(model).filter(modelNames::containsKey).toList();
        descendants += children.size();
        FbxRecords.require(descendants < BlatLimits.PARTS, "there are too many models");
        return children;
    }

    private void visit(String path, List<String> values) {
        scalings.visit(path, values);
        switch (path) {
            case "/Objects/Model" ->
                modelNames.put(id(values, 0), value(values, 1).replaceFirst("^Model::", ""));
            case "/Objects/Deformer" -> deformer = id(values, 0);
            case "/Objects/Deformer/Transform/a" -> transforms.put(deformer, matrix(values));
            case "/Connections/C" -> connect(values);
            default -> {}
        }
    }

    private void connect(List<String> values) {
        if (value(values, 0).equals("OO")) {
            parts.computeIfAbsent(id(values, 2), key -> new ArrayList<>()).add(id(values, 1));
        }
    }

    /** FBX lists a matrix column by column, with its fourth row. */
    private static Matrix4x3dc matrix(List<String> values) {
        return new Matrix4x3d()
                .set(IntStream.range(0, 12)
                        .mapToDouble(i -> Double.parseDouble(value(values, i / 3 * 4 + i % 3)))
                        .toArray());
    }
}
