package dev.vwip.wire.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.testkit.Mutations;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShortPackerTest {
    /** A tick's body, and the same movements as a whole batch. */
    private record Tick(long sent, byte[] body, byte[] whole) {}

    /** Whatever is lost, late or repeated, a movement that is placed is the one that a whole batch would have carried. */
    @Test
    void aMovementIsPlacedExactlyOrNotAtAll() {
        int placed = 0;
        int unplaced = 0;
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            double loss = random.nextDouble(0.9);
            List<Tick> arrived = new ArrayList<>(ticks(random));
            arrived.removeIf(tick -> random.nextDouble() < loss);
            for (int i = 0; i < 10; i++) {
                arrived.add(random.nextInt(arrived.size()), arrived.get(random.nextInt(Math.min(20, arrived.size()))));
                Collections.swap(arrived, i * arrived.size() / 11, i * arrived.size() / 11 + 1);
            }
            KnownPoses known = new KnownPoses();
            for (Tick tick : arrived) {
                PackedMovements batch = new PackedMovements().wrap(tick.body, 0, tick.body.length, known, tick.sent);
                List<Mxp.MovementEvent> read = PackedMovements.unpack(batch.toWhole());
                List<Mxp.MovementEvent> sent = PackedMovements.unpack(tick.whole);
                assertThat(sent.containsAll(read)).as("seed %d", seed).isTrue();
                assertThat(read.size() + batch.unplaced() + batch.overtaken()).isEqualTo(sent.size());
                placed += tick.body[0] == 0 ? read.size() : 0;
                unplaced += batch.unplaced();
            }
        }
        assertThat(placed).isGreaterThan(10_000);
        assertThat(unplaced).isPositive();
    }

    @Test
    void hasTheDocumentedBits() {
        // zero | not whole, 4 bits for x and z, none for y or the orientation | gap 1 | the usual form | x ends 0001, z
        // 1110
        String lowestFirst = "00000000" + "0" + "00100" + "00000" + "00" + "1" + "0" + "1000" + "0111";
        BitSet bits = new BitSet();
        IntStream.range(0, lowestFirst.length()).forEach(i -> bits.set(i, lowestFirst.charAt(i) == '1'));
        byte[] body = bits.toByteArray();
        byte[] first = PackedMovements.pack(List.of(new Mxp.MovementEvent(1, new Vec3(0.3f, 2, 0), Quat.IDENTITY)));
        KnownPoses known = new KnownPoses();
        PackedMovements batch = new PackedMovements();
        assertThat(batch.wrap(first, 0, first.length, known, 0).next()).isTrue();

        assertThat(batch.wrap(body, 0, body.length, known, 640).next()).isFalse();
        assertThat(batch.wrap(body, 0, body.length, known, 639).next()).isTrue();
        assertThat(batch.pose().location()).isEqualTo(new Vec3(0.33f, 2, -0.02f));
        assertThatThrownBy(() -> PackedMovements.unpack(body)).hasMessageContaining("needs the earlier batches");
    }

    @Test
    void damageIsRefusedOrRead() {
        ByteArrayOutputStream session = new ByteArrayOutputStream();
        for (Tick tick : ticks(new Random(1)).subList(0, 30)) {
            session.write(8);
            session.write(tick.body.length);
            session.writeBytes(tick.body);
        }
        Mutations.of(session.toByteArray(), 1000).forEach(BatchFuzzer::fuzzerTestOneInput);
    }

    /** Eight objects of any pace, which pause, climb, turn and jump. */
    private static List<Tick> ticks(Random random) {
        MovementPacker rows = new MovementPacker();
        ShortPacker packer = new ShortPacker(rows);
        List<Pose> poses = Stream.generate(Pose::new).limit(8).toList();
        float pace = (float) Math.pow(10, random.nextDouble(-2, 1));
        List<Tick> ticks = new ArrayList<>();
        for (long sent = 1_000_000; ticks.size() < 200; sent += random.nextInt(random.nextInt(50) == 0 ? 1500 : 120)) {
            rows.clear();
            for (int i = 0; i < poses.size(); i++) {
                if (i == 0 || random.nextInt(10) > 0) {
                    move(poses.get(i), pace * (1 + i / 6 * 9), random);
                    assertThat(rows.add(1 + i * i * i, poses.get(i))).isTrue();
                }
            }
            BatchWriter writer = packer.encode(sent) ? packer.newWriter() : rows.newWriter();
            int[] all = IntStream.range(0, rows.size()).toArray();
            byte[] body = new byte[Packets.FRAME_DATA_BYTES];
            assertThat(writer.plan(all, 0, all.length, body.length)).isEqualTo(all.length);
            ticks.add(new Tick(sent, Arrays.copyOf(body, writer.write(all, 0, body, 0)), rows.body()));
        }
        return ticks;
    }

    private static void move(Pose pose, float pace, Random random) {
        pose.x += random.nextFloat(-pace, pace / 2);
        pose.z += random.nextFloat(pace);
        Quat yaw = Quat.yaw(random.nextDouble(7));
        switch (random.nextInt(40)) {
            case 0 -> pose.y += random.nextFloat(-pace, pace);
            case 1 -> pose.x = random.nextFloat(-70_000, 70_000);
            case 2, 3 -> pose.set(pose.location(), yaw);
            case 4 -> pose.set(pose.location(), new Quat(yaw.y(), 0, 0, yaw.w()));
            default -> {}
        }
    }
}
