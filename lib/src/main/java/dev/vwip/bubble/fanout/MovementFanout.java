package dev.vwip.bubble.fanout;

import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.session.Burst;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.Pose;
import dev.vwip.wire.codec.Packets;
import dev.vwip.world.space.Viewer;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.Arrays;
import java.util.List;

/**
 * Sends a tick's movements. Each is encoded once. A peer's share is a list of runs of those, so the work for each
 * delivered update is a comparison and a part of one copy, and nothing is allocated.
 */
public final class MovementFanout {
    private static final int FRAME_BYTES = Packets.FRAME_HEADER_BYTES + Pose.MOVEMENT_BYTES;
    private static final int UNTOUCHED = -1;

    private final World<Peer> world;
    private final Sessions sessions;
    private final Counters counters;
    private final BubbleClock clock;

    private final Burst burst = new Burst();
    private final CompactTick compactTick;
    private final Thinning thinning = new Thinning();
    private final Pose shifted = new Pose();
    private final byte[] linkFrame = new byte[FRAME_BYTES];
    private byte[] frames = new byte[0];
    private int[] chosen = new int[0];

    // By viewer slot: where its last run ends, its runs as start and end pairs, and how many ints those are.
    private int[] runEnd = new int[0];
    private int[][] runs = new int[0][];
    private int[] runInts = new int[0];

    private int[] touched = new int[0];
    private int touchedCount;

    public MovementFanout(World<Peer> world, Sessions sessions, Counters counters, BubbleClock clock) {
        this.world = world;
        this.sessions = sessions;
        this.counters = counters;
        this.clock = clock;

        this.compactTick = new CompactTick(sessions);
    }

    /** Returns how many peers were sent something. */
    public int send(List<WorldObject<Peer>> moved, Outbox out) {
        makeRoom(moved.size(), world.viewerSlots());
        compactTick.reset(moved, clock.now());
        touchedCount = 0;
        for (int row = 0; row < moved.size(); row++) {
            WorldObject<Peer> object = moved.get(row);
            object.pose().putMovementFrame(frames, row * FRAME_BYTES, sessions.takeMessageId(), object.index());
            distribute(row, object.observers(), object.observerCount());
        }
        // Peers lie in memory much as they joined, and the processor reads ahead when they are taken in that order.
        Arrays.sort(touched, 0, touchedCount);
        for (int i = 0; i < touchedCount; i++) {
            int slot = touched[i];
            push(slot, runEnd[slot]);
            sendTo(world.viewer(slot), runs[slot], runInts[slot], moved, out);
            runEnd[slot] = UNTOUCHED;
            runInts[slot] = 0;
        }
        return touchedCount;
    }

    private void distribute(int row, int[] observers, int count) {
        int[] ends = runEnd;
        for (int i = 0; i < count; i++) {
            int slot = observers[i];
            if (ends[slot] != row) {
                startRun(slot, row);
            }
            ends[slot] = row + 1;
        }
    }

    private void startRun(int slot, int row) {
        if (runEnd[slot] == UNTOUCHED) {
            touched[touchedCount++] = slot;
        } else {
            push(slot, runEnd[slot]);
        }
        push(slot, row);
    }

    private void push(int slot, int row) {
        if (runInts[slot] == runs[slot].length) {
            runs[slot] = Arrays.copyOf(runs[slot], runInts[slot] * 2);
        }
        runs[slot][runInts[slot]++] = row;
    }

    private void sendTo(Viewer<Peer> viewer, int[] share, int ints, List<WorldObject<Peer>> moved, Outbox out) {
        Peer peer = viewer.peer();
        if (!peer.session().isValidated()) {
            peer.session().missedPoses(clock.now());
            return;
        }
        boolean packed = peer.packsMovements();
        boolean limited = peer.session().isLimited(clock.now());
        burst.begin(peer.session(), packed ? CompactFrames.FRAME_BYTES : FRAME_BYTES, clock.now(), out);
        int count;
        if (limited || peer instanceof Link) {
            count = expand(share, ints);
            if (limited) {
                peer.session().missedPoses(clock.now());
                int kept =
                        thinning.choose(viewer, moved, chosen, count, packed ? CompactFrames.USUAL_BYTES : FRAME_BYTES);
                counters.add(Counter.MOVEMENTS_THINNED, count - kept);
                count = kept;
            }
            addChosen(peer, packed, count, moved);
        } else {
            count = packed ? addPacked(peer, share, ints) : addRuns(share, ints);
        }
        burst.end();
        counters.add(Counter.MOVEMENTS_SENT, count);
    }

    private int addRuns(int[] share, int ints) {
        int count = 0;
        for (int i = 0; i < ints; i += 2) {
            burst.add(frames, share[i] * FRAME_BYTES, (share[i + 1] - share[i]) * FRAME_BYTES);
            count += share[i + 1] - share[i];
        }
        return count;
    }

    private int addPacked(Peer peer, int[] share, int ints) {
        CompactFrames compact = compactTick.framesFor(peer);
        if (!compact.holds(share, ints)) {
            compact.encode(chosen, expand(share, ints));
            compact.remember(share, ints);
        }
        return compact.addTo(burst, peer.session());
    }

    private void addChosen(Peer peer, boolean packed, int count, List<WorldObject<Peer>> moved) {
        if (packed) {
            CompactFrames compact = compactTick.framesFor(peer);
            compact.encode(chosen, count);
            compact.addTo(burst, peer.session());
            return;
        }
        for (int i = 0; i < count; i++) {
            if (peer instanceof Link link) {
                WorldObject<Peer> object = moved.get(chosen[i]);
                shifted.set(
                        link.outward(object.pose().location()), object.pose().orientation());
                burst.add(
                        linkFrame, 0, shifted.putMovementFrame(linkFrame, 0, sessions.takeMessageId(), object.index()));
            } else {
                burst.add(frames, chosen[i] * FRAME_BYTES, FRAME_BYTES);
            }
        }
    }

    private int expand(int[] share, int ints) {
        int count = 0;
        for (int i = 0; i < ints; i += 2) {
            for (int row = share[i]; row < share[i + 1]; row++) {
                chosen[count++] = row;
            }
        }
        return count;
    }

    private void makeRoom(int rows, int slots) {
        if (chosen.length < rows) {
            chosen = new int[2 * rows];
            frames = new byte[2 * rows * FRAME_BYTES];
        }
        if (runEnd.length < slots) {
            runEnd = new int[2 * slots];
            runInts = new int[2 * slots];
            touched = new int[2 * slots];
            runs = new int[2 * slots][8];
            Arrays.fill(runEnd, UNTOUCHED);
        }
    }
}
