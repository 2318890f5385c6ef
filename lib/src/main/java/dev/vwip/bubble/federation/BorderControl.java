package dev.vwip.bubble.federation;

import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.WorldObject;
import java.util.function.Function;

/** Has a say in each handover. Both methods throw {@link dev.vwip.bubble.peer.Refused} to stop it. */
public interface BorderControl {
    /** An object is about to be offered to a neighbour. It may be changed, or even removed. */
    void release(WorldObject<Peer> object, Link target);

    /** A neighbour offers an object. {@code take} checks the state that may come in, and puts it into the world. */
    void admit(Snapshot offered, Link source, Function<Snapshot, WorldObject<Peer>> take);
}
