package dev.vwip.participant.owned;

import dev.vwip.io.BadInputException;
import dev.vwip.participant.connection.BubbleDialect;
import dev.vwip.table.Table;
import dev.vwip.wire.Patch;
import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A change that a user has asked for. It becomes a patch only when its turn comes, against the state of that moment.
 *
 * @param place gives the new pose from the old; null if the pose stays
 * @param patch throws {@link BadInputException} if the change does not fit the object or the dialect
 * @param table the schema that it names, if any
 * @param givesAway whether it names an owner
 */
public record Modification(
        @Nullable UnaryOperator<Pose> place,
        BiFunction<Snapshot, BubbleDialect, Patch> patch,
        @Nullable Table table,
        int delayMs,
        boolean givesAway) {
    static final Modification NONE = new Modification(null, (current, dialect) -> Patch.NONE, null, 0, false);
}
