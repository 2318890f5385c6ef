package dev.vwip.bubble.federation;

import static java.util.Objects.requireNonNullElse;

import dev.vwip.bubble.Row;
import dev.vwip.bubble.journal.Journal;
import dev.vwip.bubble.journal.JournaledRows;
import dev.vwip.bubble.objects.PersistentObjects;
import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.WorldObject;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What makes the handover of a persistent object safe from a crash on either side. The source stores that the object is
 * leaving before it offers it, and repeats the offer on each new link until it has an answer. The target stores a receipt
 * with the object, so that it answers a repeated offer as it did the first, whatever has become of the object since.
 */
public final class StoredHandovers {
    private final PersistentObjects persistent;
    private final Journal journal;
    private final JournaledRows<Object, Row.Receipt> receipts;

    public StoredHandovers(PersistentObjects persistent, Journal journal) {
        this.persistent = persistent;
        this.journal = journal;
        receipts = new JournaledRows<>(journal, Row.Receipt::key);
    }

    public void restore(Row.Receipt receipt) {
        receipts.restore(receipt);
    }

    /** Whether the neighbour would either store the object whole, or refuse it. */
    static boolean mayOffer(WorldObject<Peer> object, Link target) {
        return target.dialectFor(object.table()).knowsPersistence();
    }

    /** Locks an object, and tells when that is durable or has failed. */
    void begin(WorldObject<Peer> object, Link target, Consumer<Boolean> durable) {
        persistent.leave(object, target.info().id());
        journal.whenCommitted(durable);
    }

    /** An object as it is offered. A persistent one is never an avatar, so {@code username} is free to name its user. */
    Snapshot offer(WorldObject<Peer> object) {
        return object.isKept()
                ? named(object.snapshot(), requireNonNullElse(persistent.userOf(object), ""))
                : object.snapshot();
    }

    /** It is certain that the neighbour does not have the object. */
    void cancel(WorldObject<Peer> object) {
        persistent.stay(object);
    }

    /** The object has just been let go. Once that is durable, the offer will never be repeated. */
    void complete(UUID objectId, Link target) {
        journal.whenCommitted(durable -> {
            if (durable) {
                var unused = target.ask(new Extension.HandoverConfirmation(objectId), Session.laneOf(objectId));
            }
        });
    }

    /** The neighbour that may or may not have taken an object. */
    @Nullable
    UUID leavingFor(WorldObject<Peer> object) {
        return persistent.leavingFor(object);
    }

    List<WorldObject<Peer>> unanswered(Link target) {
        return persistent.leavingFor(target.info().id());
    }

    boolean wasTaken(Link source, Snapshot offer) {
        Row.Receipt receipt = receipt(source, offer);
        return receipt.equals(receipts.get(receipt.key()));
    }

    /** The object in an offer. Throws {@link Refused} if it cannot be stored here. */
    Snapshot open(Link source, Snapshot offer) {
        if (!source.dialect().knowsPersistence() || (offer.object().payload().hasSchema() && offer.table() == null)) {
            throw Refused.invalid("a persistent object needs version 2 of the extension, and its decoder table");
        }
        Snapshot state = named(offer, "");
        persistent.check(null, state);
        return state;
    }

    /** Stores a receipt together with the object that {@code place} puts into the world. */
    WorldObject<Peer> take(Link source, Snapshot offer, Supplier<WorldObject<Peer>> place) {
        persistent.expect(offer.ownerId(), offer.extras().username());
        receipts.put(receipt(source, offer));
        WorldObject<Peer> object = place.get();
        persistent.giveBack(object);
        return object;
    }

    void confirmed(Link source, UUID objectId) {
        receipts.remove(new Row.Receipt(source.info().id(), objectId, 0).key());
    }

    private static Row.Receipt receipt(Link source, Snapshot offer) {
        return new Row.Receipt(source.info().id(), offer.id(), offer.extras().changedAt());
    }

    private static Snapshot named(Snapshot state, String username) {
        Extras extras = state.extras();
        return new Snapshot(
                state.object(),
                new Extras(extras.contentUrl(), extras.awareness(), username, extras.metadata(), extras.changedAt()),
                state.table());
    }
}
