package dev.vwip.world.space;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.wire.Extras;
import dev.vwip.wire.ObjectState;
import dev.vwip.world.Snapshot;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorldObjectTest {
    private static final int SLOTS = 6;

    @Test
    void twoObjectsHaveTheSameObserversOnlyIfEverySlotAgrees() {
        for (int one = 0; one < 1 << SLOTS; one++) {
            for (int other = 0; other < 1 << SLOTS; other++) {
                assertThat(seenBy(one).hasObserversOf(seenBy(other)))
                        .as("%s and %s", Integer.toBinaryString(one), Integer.toBinaryString(other))
                        .isEqualTo(one == other);
            }
        }
    }

    private static WorldObject<String> seenBy(int slotBits) {
        WorldObject<String> object =
                new WorldObject<>(1, new Snapshot(ObjectState.blank(new UUID(1, 1)), Extras.NONE, null), true);
        IntStream.range(0, SLOTS).filter(slot -> (slotBits >> slot & 1) == 1).forEach(object::addObserver);
        return object;
    }
}
