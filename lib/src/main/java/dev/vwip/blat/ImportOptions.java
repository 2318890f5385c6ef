package dev.vwip.blat;

import dev.vwip.blat.importer.SceneRoot;
import java.nio.file.Path;
import java.util.Optional;
import org.joml.Vector3d;

/** Corrects a model whose file does not tell its unit or its up-axis, or tells them wrongly. It is immutable. */
public final class ImportOptions {
    /** Believes the file. */
    public static final ImportOptions NONE = new ImportOptions(1, Optional.empty());

    private final double scale;
    private final Optional<UpAxis> up;

    /** An axis of the file's own coordinates. */
    public enum UpAxis {
        X,
        Y,
        Z
    }

    private ImportOptions(double scale, Optional<UpAxis> up) {
        this.scale = scale;
        this.up = up;
    }

    /**
     * Multiplies every length, after the file's own unit has been applied.
     *
     * @throws IllegalArgumentException unless the factor is from 1e-9 to 1e9
     */
    public ImportOptions withScale(double factor) {
        if (!(factor >= 1e-9 && factor <= 1e9)) {
            throw new IllegalArgumentException("a scale goes from 1e-9 to 1e9, not " + factor);
        }
        return new ImportOptions(factor, up);
    }

    /** Turns the model so that this axis points up, whatever the file says. */
    public ImportOptions withUp(UpAxis axis) {
        return new ImportOptions(scale, Optional.of(axis));
    }

    /** Changes a model that has just been imported, and that nobody else has yet. */
    Model applyTo(Model model, Path file) {
        SceneRoot.place(model.scene(), file, scale, up.map(axis -> switch (axis) {
            case X -> new Vector3d(1, 0, 0);
            case Y -> new Vector3d(0, 1, 0);
            case Z -> new Vector3d(0, 0, 1);
        }));
        return model;
    }
}
