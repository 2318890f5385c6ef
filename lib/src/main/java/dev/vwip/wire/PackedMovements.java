package dev.vwip.wire;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The body of a MOVEMENT_BATCH_EVENT: a stream of bits, the lowest of each byte first. It stands alone, so a lost
 * batch harms no other.
 *
 * <pre>
 * count (8)
 * for x, y, z:      width of the origin (5) | origin in centimetres, zigzag | width of an offset (5)
 * for each object:  index less the one before (Elias gamma; the first counts from 0) | x, y, z offsets | rotation
 * zero bits to the end
 * </pre>
 *
 * A gamma code is n zero bits, a one, and the number's n bits below its highest. {@link Rotations} has the rotation.
 */
public final class PackedMovements {
    private final Pose pose = new Pose();
    private final int[] origin = new int[3];
    private final int[] width = new int[3];
    private byte[] bytes = new byte[0];
    private int start;
    private int at;
    private int end;
    private long bits;
    private int held;
    private int left;
    private int index;

    /** Starts reading a body. This and {@link #next} throw {@link WireException} on one that is cut short. */
    public PackedMovements wrap(byte[] body, int offset, int length) {
        bytes = body;
        start = offset;
        at = offset;
        end = offset + length;
        bits = 0;
        held = 0;
        index = 0;
        left = take(8);
        for (int axis = 0; axis < 3; axis++) {
            int zigzag = take(take(5));
            origin[axis] = zigzag >>> 1 ^ -(zigzag & 1);
            width[axis] = take(5);
        }
        return this;
    }

    /** Moves to the next movement, if there is one. */
    public boolean next() {
        if (left == 0) {
            return false;
        }
        left--;
        refill();
        int zeros = Long.numberOfTrailingZeros(bits);
        if (zeros > 31) {
            throw new WireException(at - start, "", "an object index is cut short or too long");
        }
        take(zeros + 1);
        index += 1 << zeros | take(zeros);
        pose.x = metres(0);
        pose.y = metres(1);
        pose.z = metres(2);
        refill();
        Rotations.unpack(take(Rotations.bits((int) bits)), pose);
        return true;
    }

    public int objectIndex() {
        return index;
    }

    /** The current movement; the next one overwrites it. */
    public Pose pose() {
        return pose;
    }

    private float metres(int axis) {
        return (float) (((long) origin[axis] + take(width[axis])) * 0.01);
    }

    private int take(int count) {
        if (held < count) {
            refill();
            if (held < count) {
                throw new WireException(end - start, "", "the batch ends inside a movement");
            }
        }
        int value = (int) (bits & (1L << count) - 1);
        bits >>>= count;
        held -= count;
        return value;
    }

    private void refill() {
        while (held <= 48 && at < end) {
            bits |= (bytes[at++] & 0xffL) << held;
            held += 8;
        }
    }

    static List<Mxp.MovementEvent> unpack(byte[] body) {
        List<Mxp.MovementEvent> movements = new ArrayList<>();
        for (PackedMovements batch = new PackedMovements().wrap(body, 0, body.length); batch.next(); ) {
            movements.add(new Mxp.MovementEvent(batch.index, batch.pose.location(), batch.pose.orientation()));
        }
        return List.copyOf(movements);
    }

    /**
     * Packs movements as one body.
     *
     * @throws WireException unless their indexes rise, their orientations have unit length, and they fit one frame
     */
    public static byte[] pack(List<Mxp.MovementEvent> movements) {
        MovementPacker packer = new MovementPacker();
        int previous = 0;
        for (Mxp.MovementEvent movement : movements) {
            if (Integer.compareUnsigned(movement.objectIndex(), previous) <= 0
                    || !packer.add(
                            movement.objectIndex(), new Pose().set(movement.location(), movement.orientation()))) {
                throw new WireException(
                        0, "", "a batch needs rising indexes, unit orientations and locations within 100 km");
            }
            previous = movement.objectIndex();
        }
        int[] all = IntStream.range(0, movements.size()).toArray();
        if (packer.plan(all, 0, all.length, Packets.FRAME_DATA_BYTES) < all.length) {
            throw new WireException(0, "", "the movements do not fit in one frame");
        }
        byte[] body = new byte[Packets.FRAME_DATA_BYTES];
        return Arrays.copyOf(body, packer.write(all, 0, body, 0));
    }
}
