package dev.vwip.bubble.objects;

import static java.util.Objects.requireNonNull;

import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.FanoutMeter;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.transport.Counter;
import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.Attachment;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Moves attached objects with their parents, and ejects them with them. A parent may be a ghost while they follow it. */
public final class Attachments implements WorldEditor.MovementListener {
    /** To one object, directly or not. Each moves whenever that one does. */
    private static final int MAX_ATTACHED = 256;

    private final World<Peer> world;
    private final WorldEditor editor;
    private final FanoutMeter meter;
    private final BubbleClock clock;

    /** Of local objects only. */
    private final Map<WorldObject<Peer>, Attachment> byChild = new HashMap<>();

    private final Map<UUID, Set<WorldObject<Peer>>> byParent = new HashMap<>();

    public Attachments(World<Peer> world, WorldEditor editor, FanoutMeter meter, BubbleClock clock) {
        this.world = world;
        this.editor = editor;
        this.meter = meter;
        this.clock = clock;
    }

    public boolean isAttached(WorldObject<Peer> object) {
        return !byChild.isEmpty() && byChild.containsKey(object);
    }

    /** Null for an object that is not attached, or whose parent is not in view. */
    public @Nullable WorldObject<Peer> parentOf(WorldObject<Peer> object) {
        Attachment attachment = byChild.isEmpty() ? null : byChild.get(object);
        WorldObject<Peer> parent = attachment == null ? null : world.find(attachment.parentId());
        return parent != null && parent.ownerId().equals(object.ownerId()) ? parent : null;
    }

    /** The local objects that are attached directly. */
    public List<WorldObject<Peer>> childrenOf(WorldObject<Peer> parent) {
        Set<WorldObject<Peer>> children = byParent.isEmpty() ? null : byParent.get(parent.id());
        return children == null
                ? List.of()
                : children.stream()
                        .filter(child -> child.ownerId().equals(parent.ownerId()))
                        .toList();
    }

    /**
     * Checks an object's next state, and returns it at the pose that its attachment gives. Throws {@link Refused}.
     *
     * @param object null if it is new
     * @param find gives other objects as they will be
     */
    public Snapshot placed(@Nullable WorldObject<Peer> object, Snapshot next, Function<UUID, Optional<Snapshot>> find) {
        Attachment attachment = Attachment.of(next);
        boolean given = object != null && !object.ownerId().equals(next.ownerId());
        if (object != null
                && given
                && childrenOf(object).stream()
                        .flatMap(child -> find.apply(child.id()).stream())
                        .anyMatch(child ->
                                Attachment.of(child) != null && !child.ownerId().equals(next.ownerId()))) {
            throw Refused.unauthorized("detach what is attached to the object before it is given away");
        }
        if (attachment == null) {
            return next;
        }
        if (object != null && !given && attachment.equals(byChild.get(object))) {
            return next.withPose(object.pose());
        }
        WorldObject<Peer> parent = world.find(attachment.parentId());
        if (parent != null && !parent.isLocal()) {
            throw Refused.unknown("the parent");
        }
        return attach(next, attachment, find);
    }

    /** As {@link #placed}, for an object from a neighbour. Its parent came first, and may have gone on already. */
    public Snapshot arriving(Snapshot state, Function<UUID, Optional<Snapshot>> find) {
        Attachment attachment = Attachment.of(state);
        return attachment == null ? state : attach(state, attachment, find);
    }

    private Snapshot attach(Snapshot child, Attachment attachment, Function<UUID, Optional<Snapshot>> find) {
        Snapshot parent = find.apply(attachment.parentId()).orElseThrow(() -> Refused.unknown("the parent"));
        if (!parent.ownerId().equals(child.ownerId())) {
            throw Refused.unauthorized("an attached object and its parent have the same owner");
        }
        UUID root = attachment.parentId();
        int depth = 0;
        for (Attachment above = attachment; above != null && depth <= MAX_ATTACHED; depth++) {
            root = above.parentId();
            if (root.equals(child.id())) {
                throw Refused.invalid("an object cannot be attached to itself, or to what is attached to it");
            }
            above = find.apply(root).map(Attachment::of).orElse(null);
        }
        if (Math.max(depth, countBelow(root, child.id()) + 1 + countBelow(child.id(), child.id())) > MAX_ATTACHED) {
            throw Refused.unsupported(
                    Counter.LIMIT_OBJECTS, "at most " + MAX_ATTACHED + " objects are attached to one");
        }
        Pose pose = attachment.on(parent.location(), parent.object().orientation());
        if (!pose.isFinite()) {
            throw Refused.unsupported(Counter.REFUSED_NOT_FINITE, "the offset is too large");
        }
        return child.withPose(pose);
    }

    private int countBelow(UUID parentId, UUID except) {
        return byParent.getOrDefault(parentId, Set.of()).stream()
                .filter(child -> !child.id().equals(except))
                .mapToInt(child -> 1 + countBelow(child.id(), except))
                .sum();
    }

    /** Tells how far the object, and each that goes with it, would move if it took this pose. */
    public void forEachStep(WorldObject<Peer> object, Pose to, ObjDoubleConsumer<WorldObject<Peer>> step) {
        step.accept(object, Math.sqrt(object.pose().distanceSquared(to.x, to.y, to.z)));
        for (WorldObject<Peer> child : childrenOf(object)) {
            forEachStep(child, requireNonNull(byChild.get(child)).on(to), step);
        }
    }

    /** Moves all that is attached to an object to where that is now, and measures it. */
    public void carry(WorldObject<Peer> parent) {
        if (byParent.isEmpty()) {
            return;
        }
        for (WorldObject<Peer> child : childrenOf(parent)) {
            Pose pose = requireNonNull(byChild.get(child)).on(parent.pose());
            if (pose.isFinite() && !pose.sameAs(child.pose())) {
                world.move(child, pose, clock.now());
                meter.addMovement(1 + child.observerCount());
                carry(child);
            }
        }
    }

    @Override
    public void changed(WorldObject<Peer> object) {
        unlink(object);
        Attachment attachment = object.isLocal() ? Attachment.of(object.snapshot()) : null;
        if (attachment != null) {
            byChild.put(object, attachment);
            byParent.computeIfAbsent(attachment.parentId(), unused -> new LinkedHashSet<>())
                    .add(object);
        }
        WorldObject<Peer> parent = parentOf(object);
        carry(parent == null ? object : parent);
        carry(object);
    }

    @Override
    public void touched(WorldObject<Peer> object) {
        if (!object.isLocal()) {
            carry(object);
        }
    }

    @Override
    public void removed(WorldObject<Peer> object, boolean ejected) {
        unlink(object);
        if (ejected) {
            childrenOf(object).forEach(child -> editor.remove(child, true));
        }
    }

    private void unlink(WorldObject<Peer> child) {
        Attachment old = byChild.isEmpty() ? null : byChild.remove(child);
        if (old != null) {
            byParent.computeIfPresent(
                    old.parentId(), (id, children) -> children.remove(child) && children.isEmpty() ? null : children);
        }
    }
}
