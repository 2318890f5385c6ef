package dev.vwip.wire.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.WireException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PackedMovementsTest {
    @Test
    void hasTheDocumentedBits() {
        // count 1 | x: width 2, zigzag 2, offsets 0 | y, z: zero | gap 1 | a quarter turn about Y: 0, then 128
        String lowestFirst = "10000000" + "01000" + "01" + "00000" + "0".repeat(20) + "1" + "0" + "000000010";
        BitSet expected = new BitSet();
        IntStream.range(0, lowestFirst.length()).forEach(i -> expected.set(i, lowestFirst.charAt(i) == '1'));

        assertThat(PackedMovements.pack(
                        List.of(new Mxp.MovementEvent(1, new Vec3(0.01f, 0, 0), Quat.yaw(Math.PI / 2)))))
                .isEqualTo(expected.toByteArray());
    }

    @Property(seed = "1", tries = 2000)
    void staysWithinACentimetreAndADegree(@ForAll long seed) {
        Random random = new Random(seed);
        float spread = (float) Math.pow(10, random.nextDouble(4.4));
        List<Mxp.MovementEvent> sent = new ArrayList<>();
        for (int i = 0, index = 0; i < 10; i++) {
            index += 1 + random.nextInt(1 << random.nextInt(27));
            Vec3 at = new Vec3(
                    random.nextFloat(-spread, spread),
                    random.nextFloat(-spread, spread),
                    random.nextFloat(-spread, spread));
            sent.add(new Mxp.MovementEvent(
                    index, at, random.nextBoolean() ? Quat.yaw(random.nextDouble(-7, 7)) : rotation(random)));
        }

        List<Mxp.MovementEvent> read = PackedMovements.unpack(PackedMovements.pack(sent));

        assertThat(read).zipSatisfy(sent, (got, wanted) -> {
            assertThat(got.objectIndex()).isEqualTo(wanted.objectIndex());
            assertThat(got.location().distance(wanted.location())).isLessThan(0.01);
            assertThat(degrees(got.orientation(), wanted.orientation())).isLessThan(1);
        });
    }

    @Test
    void whatItCannotCarryIsSaidNotToFit() {
        assertThat(new MovementPacker().add(1, new Pose().set(Vec3.ZERO, new Quat(1, 2, 3, 4))))
                .isFalse();
        assertThat(new MovementPacker().add(1, new Pose().set(new Vec3(1e6f, 0, 0), Quat.IDENTITY)))
                .isFalse();
        assertThatThrownBy(() -> PackedMovements.unpack(new byte[] {5, 0, 0, 0, 0}))
                .isInstanceOf(WireException.class);
    }

    private static Quat rotation(Random random) {
        double[] q = {random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian()};
        double length = Math.sqrt(Arrays.stream(q).map(part -> part * part).sum());
        return new Quat(
                (float) (q[0] / length), (float) (q[1] / length), (float) (q[2] / length), (float) (q[3] / length));
    }

    private static double degrees(Quat a, Quat b) {
        double dot = (double) a.x() * b.x() + (double) a.y() * b.y() + (double) a.z() * b.z() + (double) a.w() * b.w();
        return Math.toDegrees(2 * Math.acos(Math.min(1, Math.abs(dot))));
    }
}
