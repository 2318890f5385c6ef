package dev.vwip.capture.history;

import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Patch;
import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The world as a bubble had it. A capture does not hold that, so it is put together from the requests that the bubble
 * granted, the movements that owners sent, and the newest that the bubble told anybody. What it told has the last word,
 * since its rules may amend a request.
 */
public final class BubbleSideView extends HistoryView {
    /** For so long after an owner's movement, a pose that the bubble sends may be an echo of an older one. */
    private static final long ECHO_NANOS = 250_000_000;

    private static final int MAX_UNANSWERED = 20_000;

    private final CapturedBubble bubble;
    private final Map<UUID, Table> tables;
    private final EarlierObjects earlier;
    private final Map<UUID, HeldObject> byId = new LinkedHashMap<>();
    private final Int2ObjectOpenHashMap<HeldObject> byIndex = new Int2ObjectOpenHashMap<>();
    private final Map<Long, LoggedMessage> unanswered = new LinkedHashMap<>();
    /** The indexes of the latest objects to be ejected, which a slow peer may still be told of. */
    private final Map<Integer, UUID> ejected = new LinkedHashMap<>();

    private int ended;

    BubbleSideView(CapturedBubble bubble, Map<UUID, Table> tables, EarlierObjects earlier) {
        this.bubble = bubble;
        this.tables = tables;
        this.earlier = earlier;
    }

    @Override
    public CapturedBubble viewpoint() {
        return bubble;
    }

    @Override
    public List<Snapshot> objects() {
        return byId.values().stream().map(HeldObject::snapshot).toList();
    }

    @Override
    public @Nullable Snapshot find(UUID id) {
        HeldObject held = byId.get(id);
        return held == null ? null : held.snapshot();
    }

    @Override
    public @Nullable Snapshot find(int index) {
        HeldObject held = byIndex.get(index);
        return held == null ? null : held.snapshot();
    }

    /** The open connection of an object's owner, unless the object lives in another bubble. */
    public @Nullable CapturedPeer ownerOf(UUID id) {
        HeldObject held = byId.get(id);
        return held == null ? null : localOwner(held);
    }

    /** A participant without the extension is told of a delayed change only at this time. */
    public long effectiveNanos(UUID id) {
        HeldObject held = byId.get(id);
        return held == null ? 0 : held.effectiveNanos;
    }

    @Override
    public List<LoggedMessage> underWay() {
        return List.copyOf(unanswered.values());
    }

    private @Nullable CapturedPeer owner(HeldObject held) {
        if (held.away) {
            return null;
        }
        CapturedPeer named = bubble.connectionOf(held.state.ownerId(), position());
        return named != null ? named : held.keeper;
    }

    /** One who is connected to two linked bubbles sees its objects in both. */
    private @Nullable CapturedPeer localOwner(HeldObject held) {
        CapturedPeer owner = owner(held);
        return owner != null && (held.claimed || owner.joinedEarlier()) ? owner : null;
    }

    /** Objects go when their owner does. */
    @Override
    void passTo(long number) {
        while (ended < bubble.byEnd.size() && bubble.byEnd.get(ended).end() <= number) {
            CapturedPeer gone = bubble.byEnd.get(ended++);
            super.passTo(gone.end() - 1);
            for (HeldObject held : List.copyOf(byId.values())) {
                boolean watched = held.watchers.get(gone.number());
                held.watchers.clear(gone.number());
                if (gone.equals(localOwner(held))
                        && !outlivesOwner(held)
                        && bubble.connectionOf(held.state.ownerId(), gone.end()) == null) {
                    eject(held);
                } else if (watched) {
                    forgetIfUnseen(held);
                }
                held.keeper = gone.equals(held.keeper) ? null : held.keeper;
            }
        }
        super.passTo(number);
    }

    @Override
    void move(LoggedMessage message, int index, Pose to) {
        CapturedPeer peer = message.peer();
        HeldObject held = byIndex.get(index);
        if (held == null && peer.joinedEarlier() && !ejected.containsKey(index) && peer.isOpenAt(position())) {
            Snapshot outline = earlier.outline(bubble.address(), index);
            held = byId.containsKey(outline.id()) || !to.isFinite() ? null : add(outline.withPose(to));
        }
        if (held == null || !to.isFinite()) {
            return;
        }
        if (message.fromBubble()) {
            if (peer.joinedEarlier()) {
                held.watchers.set(peer.number());
            }
            toldPose(held, to, message);
        } else if (mayMove(peer, held) && (held.mover != peer.number() || message.packet() - held.movedPacket >= 0)) {
            held.keeper = peer;
            held.claimed = true;
            held.mover = peer.number();
            held.movedNanos = message.nanos();
            held.movedPacket = message.packet();
            place(held, to);
        }
    }

    private boolean mayMove(CapturedPeer peer, HeldObject held) {
        CapturedPeer owner = owner(held);
        return owner == null ? !held.away && peer.joinedEarlier() && peer.isOpenAt(position()) : owner.equals(peer);
    }

    /** A rounded pose does not replace the exact one that it stands for. */
    private void toldPose(HeldObject held, Pose to, LoggedMessage message) {
        if ((held.mover < 0 || held.away || message.nanos() - held.movedNanos > ECHO_NANOS)
                && !held.sameAs(to)
                && !(message.type() == MessageType.MOVEMENT_BATCH_EVENT && PoseTolerance.isNear(held, to))) {
            place(held, to);
        }
    }

    private void place(HeldObject held, Pose to) {
        held.set(to);
        watcher.changed(held.id, true);
    }

    @Override
    void take(LoggedMessage message) {
        try {
            if (message.fromBubble()) {
                sent(message, message.decode());
            } else {
                received(message);
            }
        } catch (BadInputException e) {
            // The state cannot be followed through it: it is unsound, or its table is not known.
        }
    }

    private void received(LoggedMessage message) {
        switch (message.type()) {
            case INJECT_REQUEST, ENTITY_INJECT_REQUEST, MODIFY_REQUEST, PATCH_REQUEST, EJECT_REQUEST -> {
                unanswered.put(message.peer().key(message.id()), message);
                dropOldest(unanswered);
            }
            default -> {}
        }
    }

    private void sent(LoggedMessage message, Message event) {
        ObjectReport shown = ObjectReport.shown(event);
        ObjectReport handedOver = ObjectReport.handedOver(event);
        if (shown != null) {
            shown(shown, message, !(event instanceof Message.Response));
        } else if (handedOver != null) {
            handedOver(handedOver, message.peer());
        } else if (event instanceof Extension.ModificationEvent change) {
            modified(change, message);
        } else if (event instanceof Extension.EjectionEvent gone) {
            HeldObject held = byIndex.get(gone.objectIndex());
            if (held != null) {
                eject(held);
            }
        } else if (event instanceof Mxp.DisappearanceEvent gone) {
            disappeared(gone.objectIndex(), message.peer());
        } else if (event instanceof Message.Response response && event.type() != MessageType.INTERACT_RESPONSE) {
            LoggedMessage request = unanswered.remove(message.peer().key(response.requestId()));
            if (request != null && response.failureCode() == Failure.NONE) {
                granted(request, request.decode());
            }
        }
    }

    /** The reference bubble has the object disappear first, and shows it again as its neighbour's. */
    private void handedOver(ObjectReport report, CapturedPeer receiver) {
        ObjectState object = report.object();
        HeldObject held = byId.get(object.id());
        if (held == null) {
            held = add(checked(object.withIdentity(object.id(), 0, object.ownerId()), report.extras()));
            held.watchers.set(receiver.number());
        }
        held.away = true;
        held.keeper = null;
    }

    private void shown(ObjectReport report, LoggedMessage message, boolean inView) {
        ObjectState object = report.object();
        Snapshot next = checked(object, report.extras());
        HeldObject held = byId.get(object.id());
        if (object.id().equals(ejected.get(object.index())) && message.type() != MessageType.INJECTION_EVENT) {
            return;
        }
        if (held == null) {
            held = add(next);
            held.toldAt = message.number();
        } else if (held.index() != object.index() || isNews(held, next, message.peer())) {
            boolean plain = !message.peer().extended();
            tell(held, plain ? new Snapshot(object, held.told.extras(), next.table()) : next, message);
            toldPose(held, new Pose().set(object.location(), object.orientation()), message);
        }
        if (inView) {
            held.watchers.set(message.peer().number());
        }
    }

    /** Only the owner is told private properties, and only a peer with the extension is told a state's age. */
    private boolean isNews(HeldObject held, Snapshot next, CapturedPeer receiver) {
        CapturedPeer owner = owner(held);
        long age = Long.compare(next.extras().changedAt(), held.told.extras().changedAt());
        if (EarlierObjects.isOutline(held.told.object())) {
            return true;
        } else if (!receiver.extended()) {
            return owner == null || owner.equals(receiver);
        } else if (receiver.equals(owner)) {
            return age >= 0;
        }
        return age > 0 && (owner == null || !hasPrivate(held.told));
    }

    private void modified(Extension.ModificationEvent change, LoggedMessage message) {
        HeldObject held = byIndex.get(change.objectIndex());
        if (held == null) {
            return;
        }
        CapturedPeer owner = owner(held);
        boolean mayLackParts =
                owner != null && owner.extended() && !owner.equals(message.peer()) && hasPrivate(held.told);
        if (change.changedAt() > held.told.extras().changedAt() && !mayLackParts) {
            Snapshot next = held.told.apply(change.patch()).withChangedAt(change.changedAt());
            next.check();
            patchPose(held, change.patch());
            held.takesEffect(message, change.timeToCompleteMs());
            tell(held, next, message);
        }
    }

    private static boolean hasPrivate(Snapshot state) {
        byte[] payload = state.object().payload().data();
        return state.table() != null && !Arrays.equals(state.table().redact(payload), payload);
    }

    private static void patchPose(HeldObject held, Patch patch) {
        held.set(
                patch.location() == null ? held.location() : patch.location(),
                patch.orientation() == null ? held.orientation() : patch.orientation());
    }

    private void tell(HeldObject held, Snapshot next, LoggedMessage message) {
        if (!next.ownerId().equals(held.state.ownerId())
                && !held.state.ownerId().equals(Ids.NIL)) {
            held.keeper = null;
        }
        byIndex.remove(held.index(), held);
        held.told = next;
        held.state = next;
        held.toldAt = message.number();
        index(held);
        watcher.changed(held.id, false);
    }

    /** An owner always sees its objects, so one that disappears for its owner has gone. */
    private void disappeared(int index, CapturedPeer peer) {
        HeldObject held = byIndex.get(index);
        if (held != null) {
            held.watchers.clear(peer.number());
            if (peer.equals(localOwner(held))) {
                eject(held);
            } else {
                forgetIfUnseen(held);
            }
        }
    }

    /** The capture no longer tells of an object that nobody in it owns or sees. One that needs no owner stays as it was. */
    private void forgetIfUnseen(HeldObject held) {
        if (held.watchers.isEmpty() && localOwner(held) == null && (held.away || !outlivesOwner(held))) {
            remove(held);
        }
    }

    private boolean outlivesOwner(HeldObject held) {
        return (!bubble.id().equals(Ids.NIL) && held.state.ownerId().equals(bubble.id())) || held.state.isPersistent();
    }

    private void granted(LoggedMessage request, Message asked) {
        CapturedPeer peer = request.peer();
        ObjectReport injected = ObjectReport.injected(asked);
        HeldObject held = byId.get(new BodyReferences(request.type(), request.body()).firstId());
        if (injected != null && held == null && !injected.object().id().equals(Ids.NIL)) {
            ObjectState object = injected.object();
            held = add(checked(
                    object.withIdentity(object.id(), 0, peer.participantId()),
                    injected.extras().withChangedAt(0)));
            held.keeper = peer;
            held.claimed = true;
        } else if (held != null && asked instanceof Mxp.EjectRequest) {
            eject(held);
        } else if (held != null) {
            held.away = false;
            held.claimed = true;
            if (asked instanceof Extension.PatchRequest patch) {
                held.takesEffect(request, patch.delayMs());
            }
            if (held.toldAt < request.number()) {
                change(held, asked);
            }
        }
    }

    private void change(HeldObject held, Message asked) {
        if (asked instanceof Extension.PatchRequest request) {
            Snapshot next = held.state.apply(request.patch());
            next.check();
            held.state = next;
            patchPose(held, request.patch());
        } else if (asked instanceof Mxp.ModifyRequest request) {
            ObjectState object = request.object().withIdentity(held.id, held.index(), held.state.ownerId());
            held.state = checked(object, held.state.extras());
            held.set(object.location(), object.orientation());
        }
        watcher.changed(held.id, false);
    }

    private Snapshot checked(ObjectState object, Extras extras) {
        Snapshot state =
                new Snapshot(object, extras, object.payload().hasSchema() ? tables.get(object.typeId()) : null);
        if (!object.isFinite()) {
            throw new BadInputException("the object has a number that is not finite");
        }
        state.check();
        return state;
    }

    private HeldObject add(Snapshot state) {
        HeldObject held = new HeldObject(state);
        byId.put(held.id, held);
        index(held);
        watcher.changed(held.id, false);
        return held;
    }

    private void index(HeldObject held) {
        HeldObject displaced = held.index() == 0 ? null : byIndex.put(held.index(), held);
        if (displaced != null) {
            remove(displaced);
        }
    }

    private void eject(HeldObject held) {
        ejected.put(held.index(), held.id);
        dropOldest(ejected);
        remove(held);
    }

    private void remove(HeldObject held) {
        byId.remove(held.id);
        byIndex.remove(held.index(), held);
        watcher.changed(held.id, false);
    }

    private static void dropOldest(Map<?, ?> map) {
        if (map.size() > MAX_UNANSWERED) {
            map.remove(map.keySet().iterator().next());
        }
    }

    /** How many things it remembers besides its objects. */
    int notes() {
        return unanswered.size() + ejected.size();
    }

    @Override
    HistoryView copy() {
        BubbleSideView copy = new BubbleSideView(bubble, tables, earlier);
        copy.ended = ended;
        copy.passTo(position());
        for (HeldObject held : byId.values()) {
            HeldObject twin = held.copy();
            copy.byId.put(twin.id, twin);
            copy.index(twin);
        }
        copy.unanswered.putAll(unanswered);
        copy.ejected.putAll(ejected);
        return copy;
    }
}
