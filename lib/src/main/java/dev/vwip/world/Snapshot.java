package dev.vwip.world;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.metadata.Components;
import dev.vwip.metadata.Entity;
import dev.vwip.metadata.Metadata;
import dev.vwip.metadata.MetadataView;
import dev.vwip.table.Table;
import dev.vwip.wire.Extras;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Patch;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Everything about an object at one moment.
 *
 * @param table the decoder table of its payload, where it has a schema and that is known
 */
public record Snapshot(
        ObjectState object, Extras extras, @Nullable Table table) {
    /** The metadata component that is {@code true} on a persistent object. */
    public static final String PERSISTENT = "vwip:persistent";

    public UUID id() {
        return object.id();
    }

    public String name() {
        return object.name();
    }

    public UUID ownerId() {
        return object.ownerId();
    }

    public Vec3 location() {
        return object.location();
    }

    /** Its schema's properties by name; empty without a table. */
    public ObjectNode state() {
        return table == null
                ? JsonNodeFactory.instance.objectNode()
                : table.decode(object.payload().data());
    }

    /** The object as all but its owner may see it: with no {@code visibility="owner"} property. */
    public Snapshot redacted() {
        Payload payload = object.payload();
        return table == null || !table.hasOwnerOnly()
                ? this
                : with(object.withPayload(object.typeId(), payload.withData(table.redact(payload.data()))));
    }

    /** Whether its bubble stores it, so that it outlives its owner's connection and the bubble's process. */
    public boolean isPersistent() {
        return MetadataText.isPersistent(extras.metadata());
    }

    /** A copy of its stored components. */
    public Metadata metadata() {
        return MetadataText.read(extras.metadata());
    }

    /** The one JSON view: derived components, stored components and the schema's properties. */
    public ObjectNode view() {
        return MetadataView.of(asEntity(metadata(), new Components()));
    }

    /** This object as metadata systems see it, with the given live components. */
    public Entity asEntity(Metadata metadata, Components components) {
        return new SnapshotEntity(this, metadata, components);
    }

    /**
     * The same with another 0.5 part.
     *
     * @hidden
     */
    public Snapshot with(ObjectState object) {
        return new Snapshot(object, extras, table);
    }

    /**
     * The same, changed at the given time.
     *
     * @hidden
     */
    public Snapshot withChangedAt(long time) {
        return new Snapshot(object, extras.withChangedAt(time), table);
    }

    /**
     * Whether it is known to be older than a state that was changed at the given time.
     *
     * @hidden
     */
    public boolean predates(long changedAt) {
        return extras.changedAt() != 0 && extras.changedAt() < changedAt;
    }

    /**
     * The same at another pose.
     *
     * @hidden
     */
    public Snapshot withPose(Pose pose) {
        return with(object.withPose(pose.location(), pose.orientation()));
    }

    /**
     * Throws {@link BadInputException} if a delta or metadata does not fit.
     *
     * @hidden
     */
    public Snapshot apply(Patch patch) {
        ObjectState o = object;
        ObjectState next = new ObjectState(
                o.id(),
                o.index(),
                requireNonNullElse(patch.typeId(), o.typeId()),
                requireNonNullElse(patch.parentId(), o.parentId()),
                requireNonNullElse(patch.name(), o.name()),
                requireNonNullElse(patch.typeName(), o.typeName()),
                requireNonNullElse(patch.ownerId(), o.ownerId()),
                requireNonNullElse(patch.location(), o.location()),
                requireNonNullElse(patch.velocity(), o.velocity()),
                requireNonNullElse(patch.acceleration(), o.acceleration()),
                requireNonNullElse(patch.orientation(), o.orientation()),
                requireNonNullElse(patch.angularVelocity(), o.angularVelocity()),
                requireNonNullElse(patch.angularAcceleration(), o.angularAcceleration()),
                requireNonNullElse(patch.radius(), o.radius()),
                requireNonNullElse(patch.mass(), o.mass()),
                payloadAfter(patch));
        String metadata = patch.metadata();
        Extras nextExtras = new Extras(
                requireNonNullElse(patch.contentUrl(), extras.contentUrl()),
                requireNonNullElse(patch.awareness(), extras.awareness()),
                extras.username(),
                metadata == null ? extras.metadata() : MetadataText.merge(extras.metadata(), metadata),
                extras.changedAt());
        return new Snapshot(next, nextExtras.equals(extras) ? extras : nextExtras, table);
    }

    /**
     * The least patch that turns this into a later state of the same object.
     *
     * @hidden
     */
    public Patch changesTo(Snapshot later) {
        ObjectState a = object;
        ObjectState b = later.object;
        byte[] delta = deltaTo(b.payload());
        return new Patch(
                changed(a.typeId(), b.typeId()),
                changed(a.parentId(), b.parentId()),
                changed(a.name(), b.name()),
                changed(a.typeName(), b.typeName()),
                changed(a.ownerId(), b.ownerId()),
                changed(a.location(), b.location()),
                changed(a.velocity(), b.velocity()),
                changed(a.acceleration(), b.acceleration()),
                changed(a.orientation(), b.orientation()),
                changed(a.angularVelocity(), b.angularVelocity()),
                changed(a.angularAcceleration(), b.angularAcceleration()),
                changed(a.radius(), b.radius()),
                changed(a.mass(), b.mass()),
                delta == null ? changed(a.payload(), b.payload()) : null,
                delta,
                changed(extras.contentUrl(), later.extras.contentUrl()),
                changed(extras.awareness(), later.extras.awareness()),
                MetadataText.changes(extras.metadata(), later.extras.metadata()));
    }

    /**
     * Whether another state of the object differs in more than its index and its pose.
     *
     * @hidden
     */
    public boolean differsBeyondPose(Snapshot other) {
        ObjectState aligned = other.object
                .withPose(location(), object.orientation())
                .withIdentity(id(), object.index(), other.ownerId());
        return !object.equals(aligned) || !extras.equals(other.extras.withChangedAt(extras.changedAt()));
    }

    /**
     * Throws {@link BadInputException} unless its payload fits its table and its metadata is within the limits.
     *
     * @hidden
     */
    public void check() {
        checkSince(null);
    }

    /**
     * As {@link #check}, but metadata is not read again if it is that of an earlier state, which has been checked.
     *
     * @hidden
     */
    public void checkSince(@Nullable Snapshot sound) {
        if (table != null) {
            table.check(object.payload().data());
        }
        if (sound == null || !sound.extras.metadata().equals(extras.metadata())) {
            MetadataText.read(extras.metadata());
        }
    }

    private Payload payloadAfter(Patch patch) {
        Payload payload = requireNonNullElse(patch.payload(), object.payload());
        byte[] delta = patch.delta();
        if (delta == null) {
            return payload;
        }
        if (table == null) {
            throw new BadInputException("a delta needs an object with a known schema");
        }
        return payload.withData(table.apply(payload.data(), delta));
    }

    /** A delta, where there is a change and a delta gives exactly the later bytes. */
    private byte @Nullable [] deltaTo(Payload later) {
        Payload now = object.payload();
        if (table == null || now.equals(later) || !now.withData(later.data()).equals(later)) {
            return null;
        }
        if (table.isRedacted(now.data()) != table.isRedacted(later.data())) {
            return null;
        }
        byte[] delta = table.delta(now.data(), later.data());
        return Arrays.equals(table.apply(now.data(), delta), later.data()) ? delta : null;
    }

    private static <T> @Nullable T changed(T before, T after) {
        return before.equals(after) ? null : after;
    }
}
