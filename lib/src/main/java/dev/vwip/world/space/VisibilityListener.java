package dev.vwip.world.space;

import java.util.List;

/** Told who sees what, as it changes. It must not change the world. */
public interface VisibilityListener<P> {
    /** An object has come into a peer's view; {@code injected} if it has only now been injected. */
    void appeared(P peer, WorldObject<P> object, boolean injected);

    /** An object has left a peer's view. */
    void disappeared(P peer, WorldObject<P> object, boolean ejected);

    /** A peer has begun to perceive, and these objects came into view at once. */
    void synchronize(P peer, List<WorldObject<P>> objects);

    /** An object has been left out of a view for want of memory. */
    default void withheld() {}
}
