package dev.vwip.blat.importer.source;

import dev.vwip.blat.model.SceneGraph;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.w3c.dom.Document;

/** What a format needs before and after Assimp, where Assimp alone misreads it. The default is nothing. */
public interface SourceRepair {
    SourceRepair NONE = new SourceRepair() {};

    String NO_GEOMETRY = "has no geometry: no triangles were found in its scene";

    /** A document for Assimp to read instead of the file. */
    default Optional<Document> mended() {
        return Optional.empty();
    }

    /** The unit, where Assimp does not apply it. */
    default OptionalDouble metresPerUnit() {
        return OptionalDouble.empty();
    }

    /** Completes the scene; {@code nodes} finds the nodes that had a given name in the file. */
    default void finish(SceneGraph scene, Function<String, List<String>> nodes) {}
}
