package dev.vwip.wire.codec;

import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import dev.vwip.wire.WireException;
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
 * A gamma code is n zero bits, a one, and the number's n bits below its highest. {@link PackedOrientation} has the rotation.
 */
public final class PackedMovements {
    /** More than a movement can take, so that one is read without a look at the end until it is whole. */
    private static final int PADDING_BYTES = 40;

    private final Pose pose = new Pose();
    private final int[] origin = new int[3];
    private final int[] width = new int[3];
    private byte[] bytes = new byte[0];
    private int length;
    private int position;
    private int left;
    private int index;

    /** Starts reading a body. This and {@link #next} throw {@link WireException} on one that is cut short. */
    public PackedMovements wrap(byte[] body, int offset, int length) {
        if (bytes.length < length + PADDING_BYTES) {
            bytes = new byte[Math.max(length, Packets.FRAME_DATA_BYTES) + PADDING_BYTES];
        }
        System.arraycopy(body, offset, bytes, 0, length);
        Arrays.fill(bytes, length, length + PADDING_BYTES, (byte) 0);
        this.length = length;
        index = 0;
        left = bits(0, 8);
        int at = 8;
        for (int axis = 0; axis < 3; axis++) {
            int originWidth = bits(at, 5);
            int zigzag = bits(at + 5, originWidth);
            origin[axis] = (zigzag >>> 1) ^ -(zigzag & 1);
            width[axis] = bits(at + 5 + originWidth, 5);
            at += 10 + originWidth;
        }
        advanceTo(at);
        return this;
    }

    /** Moves to the next movement, if there is one. */
    public boolean next() {
        if (left == 0) {
            return false;
        }
        left--;
        int zeros = Long.numberOfTrailingZeros(from(position));
        if (zeros > 31) {
            throw new WireException(position / 8, "", "an object index is cut short or too long");
        }
        index += (1 << zeros) | bits(position + zeros + 1, zeros);
        int x = position + 2 * zeros + 1;
        int y = x + width[0];
        int z = y + width[1];
        int turn = z + width[2];
        int rotation = (int) from(turn);
        advanceTo(turn + PackedOrientation.bits(rotation));
        pose.x = metres(origin[0], bits(x, y - x));
        pose.y = metres(origin[1], bits(y, z - y));
        pose.z = metres(origin[2], bits(z, turn - z));
        PackedOrientation.unpack(rotation, pose);
        return true;
    }

    public int objectIndex() {
        return index;
    }

    /** The current movement; the next one overwrites it. */
    public Pose pose() {
        return pose;
    }

    private static float metres(long origin, int offset) {
        return (float) ((origin + offset) * 0.01);
    }

    private void advanceTo(int bit) {
        if (bit > 8L * length) {
            throw new WireException(length, "", "the batch ends inside a movement");
        }
        position = bit;
    }

    private int bits(int at, int count) {
        return (int) (from(at) & ((1L << count) - 1));
    }

    /** At least 57 bits. */
    private long from(int at) {
        return Bytes.i64(bytes, at >>> 3) >>> (at & 7);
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
