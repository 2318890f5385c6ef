package dev.vwip.blat;

import org.jspecify.annotations.Nullable;

/**
 * What a preview shows. The camera is orthographic, and frames the whole model.
 *
 * @param width in pixels, from 1 to {@link #MAX_SIDE}
 * @param height likewise
 * @param yawDegrees 0 looks at the model's front, from +Z; 90 looks from +X
 * @param pitchDegrees 0 is level; 90 looks down from above
 * @param clip the name of an animation, or null for the rest pose
 * @param seconds the time in that clip
 */
public record View(
        int width,
        int height,
        double yawDegrees,
        double pitchDegrees,
        @Nullable String clip,
        double seconds) {
    /** The most pixels along a side. */
    public static final int MAX_SIDE = 2048;

    /** The rest pose, from the front and a little to one side and above. */
    public static final View DEFAULT = new View(640, 640, 30, 20, null, 0);

    public View {
        if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SIDE) {
            throw new IllegalArgumentException("width and height go from 1 to " + MAX_SIDE);
        }
        if (!Double.isFinite(yawDegrees + pitchDegrees + seconds) || seconds < 0) {
            throw new IllegalArgumentException("angles and time must be finite, and time not negative");
        }
    }
}
