package dev.vwip.wire.codec;

import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import dev.vwip.wire.WireException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the body of a MOVEMENT_BATCH_EVENT: a stream of bits, the lowest of each byte first. A whole batch stands alone.
 *
 * <pre>
 * count (8)
 * for x, y, z:      width of the origin (5) | origin in centimetres, zigzag | width of an offset (5)
 * for each object:  index less the one before (Elias gamma; the first counts from 0) | x, y, z offsets | rotation
 * zero bits to the end
 * </pre>
 *
 * A short batch, of version 2, has the lowest bits of each coordinate. {@link KnownPoses} has the rest.
 *
 * <pre>
 * zero (8) | the usual {@link RowForm}
 * for each object:  index, as above | 0, or 1 and its own form | x, y, z | rotation, as that form says
 * zero bits to the end
 * </pre>
 *
 * {@link PackedOrientation} has the rotation.
 */
public final class PackedMovements {
    /** More than a movement can take, so that one is read without a look at the end until it is whole. */
    private static final int PADDING_BYTES = 40;

    private static final int WHOLE_BATCH = -1;
    private static final GridPose ORIGIN = new GridPose();

    private final Pose pose = new Pose();
    private final GridPose grid = new GridPose();
    private final int[] origin = new int[3];
    private final int[] width = new int[3];
    private byte[] bytes = new byte[0];
    private int length;
    private int position;
    private int left;
    private int index;

    private @Nullable KnownPoses known;
    private long sent;
    private int usualForm;
    private int lastOne;
    private int unplaced;
    private int overtaken;

    public static boolean isShort(byte[] body, int offset, int length) {
        return length > 0 && body[offset] == 0;
    }

    /**
     * Starts reading a body by itself. This and {@link #next} throw {@link WireException} on one that is malformed, or
     * that needs an earlier pose.
     */
    public PackedMovements wrap(byte[] body, int offset, int length) {
        return wrap(body, offset, length, null, 0);
    }

    /** Starts reading the next body of a session, which came in a datagram with the given first-sent time. */
    public PackedMovements wrap(byte[] body, int offset, int length, @Nullable KnownPoses known, long sent) {
        if (bytes.length < length + PADDING_BYTES) {
            bytes = new byte[Math.max(length, Packets.FRAME_DATA_BYTES) + PADDING_BYTES];
        }
        System.arraycopy(body, offset, bytes, 0, length);
        Arrays.fill(bytes, length, length + PADDING_BYTES, (byte) 0);
        this.length = length;
        this.known = known;
        this.sent = sent;
        index = 0;
        unplaced = 0;
        overtaken = 0;
        advanceTo(bytes[0] == 0 ? shortHeader() : wholeHeader());
        return this;
    }

    private int wholeHeader() {
        usualForm = WHOLE_BATCH;
        left = bits(0, 8);
        int at = 8;
        for (int axis = 0; axis < 3; axis++) {
            int originWidth = bits(at, 5);
            int zigzag = bits(at + 5, originWidth);
            origin[axis] = (zigzag >>> 1) ^ -(zigzag & 1);
            width[axis] = bits(at + 5 + originWidth, 5);
            at += 10 + originWidth;
        }
        return at;
    }

    private int shortHeader() {
        usualForm = bits(8, RowForm.BITS);
        left = BatchWriter.MAX_MOVEMENTS;
        int last = Math.max(0, length - 1);
        while (last > 0 && bytes[last] == 0) {
            last--;
        }
        lastOne = 8 * last + BatchBits.width(bytes[last] & 0xff) - 1;
        return 8 + RowForm.BITS;
    }

    /** Moves to the next movement that can be placed, if there is one. */
    public boolean next() {
        while (usualForm == WHOLE_BATCH ? left > 0 : position <= lastOne) {
            left--;
            int at = readIndex();
            int place = known == null ? 0 : known.find(index);
            if (usualForm == WHOLE_BATCH ? readWhole(at) : readShort(at, place)) {
                if (known != null) {
                    known.put(place, index, grid, sent);
                }
                grid.copyTo(pose);
                return true;
            }
        }
        return false;
    }

    /** Returns where the rest of the movement starts. */
    private int readIndex() {
        int zeros = Long.numberOfTrailingZeros(from(position));
        if (zeros > 31) {
            throw malformed("an object index is cut short or too long");
        }
        int previous = index;
        index += (1 << zeros) | bits(position + zeros + 1, zeros);
        if (usualForm != WHOLE_BATCH && (left < 0 || Integer.compareUnsigned(index, previous) < 0)) {
            throw malformed("a batch holds at most " + BatchWriter.MAX_MOVEMENTS + " movements, with rising indexes");
        }
        return position + 2 * zeros + 1;
    }

    private boolean readWhole(int x) {
        int y = x + width[0];
        int z = y + width[1];
        int turn = z + width[2];
        grid.rotation = bits(turn, PackedOrientation.bits(bits(turn, 1)));
        advanceTo(turn + PackedOrientation.bits(grid.rotation));
        grid.x = origin[0] + bits(x, y - x);
        grid.y = origin[1] + bits(y, z - y);
        grid.z = origin[2] + bits(z, turn - z);
        return true;
    }

    private boolean readShort(int at, int place) {
        boolean own = bits(at, 1) == 1;
        int form = own ? bits(at + 1, RowForm.BITS) : usualForm;
        if (RowForm.turn(form) == 3) {
            throw malformed("this kind of orientation does not exist");
        }
        int x = at + (own ? 1 + RowForm.BITS : 1);
        int y = x + RowForm.levelBits(form);
        int z = y + RowForm.heightBits(form);
        int turn = z + RowForm.levelBits(form);
        advanceTo(turn + RowForm.turnBits(form));
        GridPose base = RowForm.isWhole(form) ? ORIGIN : base(place);
        if (base != null) {
            grid.x = nearest(base.x, x, y - x);
            grid.y = nearest(base.y, y, z - y);
            grid.z = nearest(base.z, z, turn - z);
            grid.rotation = RowForm.turn(form) == 0
                    ? base.rotation
                    : bits(turn, RowForm.turnBits(form)) << 1 | (RowForm.turn(form) - 1);
        }
        return base != null;
    }

    /** The earlier pose, if the sender allowed for it. */
    private @Nullable GridPose base(int place) {
        if (known == null) {
            throw malformed("a short movement needs the earlier batches of its session");
        } else if (known.has(place) && known.sent(place) >= sent) {
            overtaken++;
        } else if (known.has(place) && KnownPoses.isInReach(known.sent(place), sent)) {
            known.get(place, grid);
            return grid;
        } else {
            unplaced++;
        }
        return null;
    }

    /** The coordinate nearest to an earlier one that ends in the given bits. */
    private int nearest(int earlier, int at, int count) {
        long step = count == 0 ? 0 : (bits(at, count) - earlier) << -count >> -count;
        if (Math.abs(earlier + step) > GridPose.MAX_CENTIMETRES) {
            throw malformed("a location is beyond 100 km");
        }
        return (int) (earlier + step);
    }

    /** How many movements so far were left out because no recent pose of their object is known. */
    public int unplaced() {
        return unplaced;
    }

    /** How many were left out because a later one came first. */
    public int overtaken() {
        return overtaken;
    }

    /** Reads the rest, and gives the movements that can be placed as the body of a whole batch. */
    public byte[] toWhole() {
        MovementPacker packer = new MovementPacker();
        while (next()) {
            packer.add(index, grid);
        }
        return packer.body();
    }

    public int objectIndex() {
        return index;
    }

    /** The current movement; the next one overwrites it. */
    public Pose pose() {
        return pose;
    }

    private WireException malformed(String problem) {
        return new WireException(position / 8, "", problem);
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
     * @throws WireException unless their indexes rise, their orientations have unit length, and they are at most 255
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
        return packer.body();
    }
}
