package dev.vwip.world.replica;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.wire.Extension;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Patch;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplicaTest implements Replica.Observer {
    private static final UUID STILL = new UUID(1, 1);

    private final Replica replica = new Replica(fingerprint -> null, Vec3.ZERO, 10, this);

    @Override
    public void changed(Replica.Entry entry, boolean injected, int timeToCompleteMs) {}

    @Override
    public void moved(Replica.Entry entry) {}

    @Override
    public void removed(Replica.Entry entry, boolean ejected) {}

    private void perceive(String name, int packet) {
        replica.apply(
                new Mxp.PerceptionEvent(
                        ObjectState.blank(STILL).withIdentity(STILL, 1, STILL).withNames(name, "")),
                packet);
    }

    private void move(int index, float x, int packet) {
        replica.move(index, new Pose().set(new Vec3(x, 0, 0), Quat.IDENTITY), packet);
    }

    @Test
    void aModificationThatOnlyTurnsAnObjectOrOnlyMovesItChangesItsPose() {
        perceive("crate", 1);

        modify(crate -> crate.withPose(crate.location(), Quat.yaw(1)), 2);
        assertThat(replica.find(STILL).pose().orientation()).isEqualTo(Quat.yaw(1));
        modify(crate -> crate.withPose(new Vec3(5, 0, 0), crate.orientation()), 3);
        assertThat(replica.find(STILL).pose().x).isEqualTo(5);
    }

    @Test
    void aModificationWithNoPoseLetsAnOvertakenMovementThrough() {
        perceive("crate", 1);

        modify(crate -> crate.withNames("box", ""), 3);
        move(1, 7, 2);

        assertThat(replica.find(STILL).snapshot().location().x()).isEqualTo(7);
    }

    private void modify(UnaryOperator<ObjectState> change, int packet) {
        Snapshot before = replica.find(STILL).snapshot();
        Patch patch = before.changesTo(before.with(change.apply(before.object())));
        replica.apply(new Extension.ModificationEvent(1, packet, 0, patch), packet);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, Integer.MAX_VALUE, -3})
    void anObjectThatWasStillForBillionsOfPacketsChangesAgainAndLateOnesAreStillDropped(int first) {
        perceive("old", first);
        int packet = first;
        for (int billions = 0; billions < 3; billions++) {
            packet += 1_000_000_000;
            move(2, 0, packet);
        }
        perceive("new", packet + 2);
        move(1, 7, packet + 4);
        perceive("late", packet + 1);
        move(1, 6, packet + 3);
        assertThat(replica.find(STILL).snapshot().name()).isEqualTo("new");
        assertThat(replica.find(STILL).pose().x).isEqualTo(7);

        replica.apply(new Mxp.DisappearanceEvent(1), packet + 5);
        perceive("late", packet + 3);
        assertThat(replica.entries()).isEmpty();
    }
}
