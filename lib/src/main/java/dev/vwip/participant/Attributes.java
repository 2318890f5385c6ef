package dev.vwip.participant;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.metadata.Metadata;
import dev.vwip.participant.connection.BubbleDialect;
import dev.vwip.participant.owned.Modification;
import dev.vwip.table.Table;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Patch;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.Attachment;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What to inject, or what to modify: only what is set here is given or changed. Do not change it once handed over. */
public final class Attributes {
    @Nullable
    UUID id;

    @Nullable
    String name;

    @Nullable
    String typeName;

    private @Nullable UUID ownerId;
    private @Nullable Vec3 location;
    private @Nullable Quat orientation;
    private @Nullable Table table;
    private int delayMs;
    private @Nullable UUID typeId;
    private @Nullable UUID parentId;
    private @Nullable Vec3 velocity;
    private @Nullable Vec3 acceleration;
    private @Nullable Quat angularVelocity;
    private @Nullable Quat angularAcceleration;
    private @Nullable Float radius;
    private @Nullable Float mass;
    private @Nullable Payload payload;
    private @Nullable String contentUrl;
    private @Nullable Float awareness;
    private @Nullable ObjectNode properties;
    private @Nullable ObjectNode components;

    /** Nothing set. */
    public Attributes() {}

    public static Attributes named(String name) {
        return new Attributes().name(name);
    }

    /** The id to inject under; random by default. */
    public Attributes id(UUID id) {
        this.id = id;
        return this;
    }

    /** At most 20 bytes. */
    public Attributes name(String name) {
        this.name = name;
        return this;
    }

    /** At most 20 bytes. */
    public Attributes typeName(String typeName) {
        this.typeName = typeName;
        return this;
    }

    /** For an object without a schema; one with a schema has its fingerprint here. */
    public Attributes typeId(UUID typeId) {
        this.typeId = typeId;
        return this;
    }

    /** Names its parent, which has no other effect; see {@link #attachTo}. */
    public Attributes parent(UUID parentId) {
        this.parentId = parentId;
        return this;
    }

    /**
     * Makes it move with another object of the same owner, cross borders with it, and be ejected with it. The offset and the
     * turn are in the parent's own axes. Needs the extension.
     */
    public Attributes attachTo(UUID parentId, Vec3 offset, Quat turn) {
        return parent(parentId).metadata(Attachment.COMPONENT, new Attachment(parentId, offset, turn).toJson());
    }

    /** Leaves an attached object where it is, to move by itself. */
    public Attributes detach() {
        return metadata(Attachment.COMPONENT, JsonNodeFactory.instance.nullNode());
    }

    /** Gives the object to another participant of its bubble. */
    public Attributes owner(UUID participantId) {
        this.ownerId = participantId;
        return this;
    }

    public Attributes at(float x, float y, float z) {
        return at(new Vec3(x, y, z));
    }

    public Attributes at(Vec3 location) {
        this.location = location;
        return this;
    }

    public Attributes facing(Quat orientation) {
        this.orientation = orientation;
        return this;
    }

    public Attributes velocity(Vec3 velocity) {
        this.velocity = velocity;
        return this;
    }

    public Attributes acceleration(Vec3 acceleration) {
        this.acceleration = acceleration;
        return this;
    }

    public Attributes angularVelocity(Quat angularVelocity) {
        this.angularVelocity = angularVelocity;
        return this;
    }

    public Attributes angularAcceleration(Quat angularAcceleration) {
        this.angularAcceleration = angularAcceleration;
        return this;
    }

    /** Its physical bounds. */
    public Attributes radius(float metres) {
        this.radius = metres;
        return this;
    }

    public Attributes mass(float kilograms) {
        this.mass = kilograms;
        return this;
    }

    /** A whole payload, in place of properties. */
    public Attributes payload(Payload payload) {
        this.payload = payload;
        return this;
    }

    /**
     * The schema to inject with. The owner of a persistent object may also change to it, with all of its properties and
     * nothing else, and the bubble then replaces the object in one step.
     */
    public Attributes schema(Table table) {
        this.table = table;
        return this;
    }

    /** Sets a property of the schema; JSON null clears an optional one. */
    public Attributes set(String property, JsonNode value) {
        properties = properties == null ? JsonNodeFactory.instance.objectNode() : properties;
        properties.set(property, value);
        return this;
    }

    public Attributes set(String property, String value) {
        return set(property, JsonNodeFactory.instance.textNode(value));
    }

    public Attributes set(String property, boolean value) {
        return set(property, JsonNodeFactory.instance.booleanNode(value));
    }

    public Attributes set(String property, long value) {
        return set(property, JsonNodeFactory.instance.numberNode(value));
    }

    public Attributes set(String property, double value) {
        return set(property, JsonNodeFactory.instance.numberNode(value));
    }

    /** Sets a metadata component, as {@link Metadata#set} does; JSON null removes it. Needs the extension. */
    public Attributes metadata(String component, Object value) {
        Metadata checked = new Metadata();
        checked.set(component, value);
        components = components == null ? JsonNodeFactory.instance.objectNode() : components;
        components.set(component, checked.toJson().get(component));
        return this;
    }

    /**
     * Whether the bubble stores the object. A persistent one stays when its owner leaves, survives a restart, and is given
     * back to whoever next joins under the owner's name. A bubble without a data folder refuses it.
     */
    public Attributes persistent(boolean persistent) {
        return metadata(Snapshot.PERSISTENT, persistent ? true : JsonNodeFactory.instance.nullNode());
    }

    /** Where its content is described. Needs the extension. */
    public Attributes contentUrl(String url) {
        this.contentUrl = url;
        return this;
    }

    /** How far its owner perceives round it. Needs the extension. */
    public Attributes awareness(float metres) {
        this.awareness = metres;
        return this;
    }

    /** When a modification takes effect; observers get this as the time to complete. A plain bubble applies it at once. */
    public Attributes in(Duration delay) {
        this.delayMs = (int) Math.max(0, Math.min(Integer.MAX_VALUE, delay.toMillis()));
        return this;
    }

    private boolean hasPose() {
        return location != null || orientation != null;
    }

    void checkSpokenIn(BubbleDialect dialect) {
        if (components != null && components.path(Snapshot.PERSISTENT).booleanValue()) {
            dialect.requirePersistence();
        }
        if (components != null || contentUrl != null || awareness != null) {
            dialect.requireExtension("metadata, content URLs and awareness");
        }
    }

    /** Roughly what it adds to a message. */
    int payloadBytes() {
        return (payload == null ? 0 : payload.data().length)
                + (properties == null ? 0 : roughBytes(properties))
                + (components == null ? 0 : roughBytes(components));
    }

    private static int roughBytes(JsonNode value) {
        int bytes = Long.BYTES
                + (value.isTextual() || value.isBinary() ? value.asText().length() : 0);
        for (Map.Entry<String, JsonNode> property : value.properties()) {
            bytes += property.getKey().length();
        }
        for (JsonNode part : value) {
            bytes += roughBytes(part);
        }
        return bytes;
    }

    Modification toModification() {
        if (!placed(new Pose()).isFinite()) {
            throw new BadInputException("a number is NaN or infinite");
        }
        return new Modification(hasPose() ? this::placed : null, this::toPatch, table, delayMs, ownerId != null);
    }

    /** The object to inject. Throws {@link BadInputException} if it could not be sent. */
    Snapshot create(UUID objectId) {
        ObjectState blank = ObjectState.blank(objectId);
        if (table == null) {
            return sendable(new Snapshot(blank, Extras.NONE, null)
                    .apply(patch(typeId, payload, delta(null, blank.payload()), location, orientation)));
        }
        byte[] data = payload != null
                ? payload.data()
                : table.encode(properties == null ? JsonNodeFactory.instance.objectNode() : properties);
        Payload state = new Payload(Payload.VWIP, table.major(), table.minor(), data);
        return sendable(new Snapshot(blank, Extras.NONE, table)
                .apply(patch(table.fingerprint(), state, null, location, orientation)));
    }

    /** These attributes as a change to an object, taking any pose from {@code current}'s. */
    Patch toPatch(Snapshot current, BubbleDialect dialect) {
        checkSpokenIn(dialect);
        if (table != null && !table.fingerprint().equals(current.object().typeId())) {
            return toUpgrade(current, table);
        }
        Patch patch = patch(
                typeId,
                payload,
                delta(current.table(), payload == null ? current.object().payload() : payload),
                hasPose() ? current.location() : null,
                hasPose() ? current.object().orientation() : null);
        var unused = sendable(current.apply(patch));
        return patch;
    }

    private Patch toUpgrade(Snapshot current, Table next) {
        if (!current.isPersistent()) {
            throw new BadInputException(
                    "an object's schema cannot change while it lives: eject it and inject it again");
        }
        Payload whole = create(current.id()).object().payload();
        Patch patch = patch(next.fingerprint(), whole, null, location, orientation);
        if (!patch.equals(Patch.ofPayload(next.fingerprint(), whole))) {
            throw new BadInputException("a change of schema sets its properties, and nothing else");
        }
        return patch;
    }

    /** A pose with whatever part of it is set here replaced. */
    private Pose placed(Pose pose) {
        return new Pose()
                .set(
                        location == null ? pose.location() : location,
                        orientation == null ? pose.orientation() : orientation);
    }

    private byte @Nullable [] delta(@Nullable Table known, Payload base) {
        if (properties == null) {
            return null;
        }
        if (known == null) {
            throw new BadInputException("the object has no known schema, so it has no property '"
                    + properties.fieldNames().next() + "'");
        }
        return known.delta(base.data(), known.update(base.data(), properties));
    }

    private Patch patch(
            @Nullable UUID type,
            @Nullable Payload whole,
            byte @Nullable [] delta,
            @Nullable Vec3 at,
            @Nullable Quat turn) {
        return new Patch(
                type,
                parentId,
                name,
                typeName,
                ownerId,
                at,
                velocity,
                acceleration,
                turn,
                angularVelocity,
                angularAcceleration,
                radius,
                mass,
                whole,
                delta,
                contentUrl,
                awareness,
                components == null ? null : components.toString());
    }

    private static Snapshot sendable(Snapshot state) {
        var unused = new Mxp.InjectRequest(state.object()).encode();
        if (!state.object().isFinite()) {
            throw new BadInputException("a number is NaN or infinite");
        }
        return state;
    }
}
