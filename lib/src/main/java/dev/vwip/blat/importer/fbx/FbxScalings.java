package dev.vwip.blat.importer.fbx;

import dev.vwip.blat.model.PackedVectors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Collects each FBX model's scale and {@code InheritType}. A model that omits one has that of the file's template. */
final class FbxScalings {
    private static final String TYPE = "/Definitions/ObjectType";
    private static final String TEMPLATE = TYPE + "/PropertyTemplate";
    private static final String MODEL = "/Objects/Model";
    private static final String PROPERTY = "/Properties70/P";
    /** A property's values follow its name, type, label and flags. */
    private static final int FIRST_VALUE = 4;

    static final Set<String> PATHS = Stream.concat(
                    Stream.of("/Definitions", TYPE, "/Objects"),
                    Stream.of(TEMPLATE, MODEL)
                            .flatMap(owner -> Stream.of(
                                    owner,
                                    owner + "/Properties70",
                                    owner + PROPERTY,
                                    owner + PROPERTY + "/InheritType",
                                    owner + PROPERTY + "/Lcl Scaling")))
            .collect(Collectors.toUnmodifiableSet());

    /** @param scale with its signs, which a matrix does not keep apart from the rotation */
    record Scaling(int inheritType, float[] scale) {}

    private final Map<Long, Integer> types = new HashMap<>();
    private final Map<Long, float[]> scales = new HashMap<>();
    /** With no template, this is 0, as in the FBX SDK. */
    private int defaultType;

    private float[] defaultScale = {1, 1, 1};
    private boolean inModelTemplate;
    private long model;

    Scaling of(long id) {
        return new Scaling(types.getOrDefault(id, defaultType), scales.getOrDefault(id, defaultScale));
    }

    void visit(String path, List<String> values) {
        switch (path) {
            case TYPE -> inModelTemplate = values.contains("Model");
            case MODEL -> model = FbxRecords.id(values, 0);
            case TEMPLATE + PROPERTY -> setDefault(values);
            case MODEL + PROPERTY -> set(values);
            default -> {}
        }
    }

    private void setDefault(List<String> property) {
        switch (inModelTemplate ? FbxRecords.value(property, 0) : "") {
            case "InheritType" -> defaultType = (int) numbers(property, 1)[0];
            case "Lcl Scaling" -> defaultScale = numbers(property, 3);
            default -> {}
        }
    }

    private void set(List<String> property) {
        switch (FbxRecords.value(property, 0)) {
            case "InheritType" -> types.put(model, (int) numbers(property, 1)[0]);
            case "Lcl Scaling" -> scales.put(model, numbers(property, 3));
            default -> {}
        }
    }

    private static float[] numbers(List<String> property, int count) {
        return PackedVectors.floats(IntStream.range(FIRST_VALUE, FIRST_VALUE + count)
                .mapToDouble(i -> Double.parseDouble(FbxRecords.value(property, i)))
                .toArray());
    }
}
