package dev.vwip.replay;

import dev.vwip.table.Table;
import java.util.List;

/**
 * How a capture is replayed.
 *
 * @param speed 2 is twice as fast as recorded; {@link #MAX_SPEED} waits only for answers
 * @param copies the number of independent crowds; more than one get fresh ids and names
 * @param verify whether failure codes and the state of objects are compared with the recording
 * @param bubble the name, {@code HOST:PORT} or port of the recorded bubble; empty for the one that was sent most
 * @param tables for objects whose table is not in the capture
 */
public record ReplayOptions(double speed, int copies, boolean verify, String bubble, List<Table> tables) {
    public static final double MAX_SPEED = Double.POSITIVE_INFINITY;
    public static final double MIN_SPEED = 0.001;

    public ReplayOptions {
        if (!(speed >= MIN_SPEED) || copies < 1) {
            throw new IllegalArgumentException("the speed is 0.001 or more, and there is at least one copy");
        }
        tables = List.copyOf(tables);
    }

    /** One crowd, from the busiest bubble. */
    public static ReplayOptions of(double speed, boolean verify) {
        return new ReplayOptions(speed, 1, verify, "", List.of());
    }
}
