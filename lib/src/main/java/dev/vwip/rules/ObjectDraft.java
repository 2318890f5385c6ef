package dev.vwip.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.metadata.Metadata;
import dev.vwip.table.Table;
import dev.vwip.wire.Extras;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Patch;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.Attachment;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An object as it is going to be. A value that does not fit throws {@link BadInputException}, at once or when it is read. */
public final class ObjectDraft {
    private Snapshot state;

    /** Properties are encoded together, since a schema may need several at once. */
    private final ObjectNode properties = JsonNodeFactory.instance.objectNode();

    private @Nullable Table newSchema;

    /**
     * Starts from a state.
     *
     * @hidden
     */
    public ObjectDraft(Snapshot state) {
        this.state = state;
    }

    /** The object's id. */
    public UUID id() {
        return state.id();
    }

    /** The object with all that has been set so far. */
    public Snapshot snapshot() {
        Table table = state.table();
        if (newSchema != null) {
            Payload encoded =
                    new Payload(Payload.VWIP, newSchema.major(), newSchema.minor(), newSchema.encode(properties));
            state = new Snapshot(
                    state.object().withPayload(newSchema.fingerprint(), encoded), state.extras(), newSchema);
        } else if (!properties.isEmpty()) {
            if (table == null) {
                throw new BadInputException("the object has no schema, so it has no property '"
                        + properties.fieldNames().next() + "'");
            }
            Payload payload = state.object().payload();
            payload(payload.withData(table.update(payload.data(), properties)));
        }
        newSchema = null;
        properties.removeAll();
        return state;
    }

    /** At most 20 bytes. */
    public ObjectDraft name(String name) {
        return with(state.object().withNames(name, state.object().typeName()));
    }

    /** At most 20 bytes. */
    public ObjectDraft typeName(String typeName) {
        return with(state.object().withNames(state.name(), typeName));
    }

    /** Puts it somewhere. A participant that owns it is corrected. */
    public ObjectDraft at(Vec3 location) {
        return with(state.object().withPose(location, state.object().orientation()));
    }

    /** Turns it. */
    public ObjectDraft facing(Quat orientation) {
        return with(state.object().withPose(state.location(), orientation));
    }

    /** Its physical bounds. */
    public ObjectDraft radius(float metres) {
        return with(state.object().withRadius(metres));
    }

    /** Gives it to a participant of this bubble, or to the bubble. */
    public ObjectDraft owner(UUID ownerId) {
        return with(state.object().withIdentity(id(), state.object().index(), ownerId));
    }

    /** Makes it move with another object of its owner's, at an offset in that one's own axes. */
    public ObjectDraft attachTo(UUID parentId, Vec3 offset, Quat turn) {
        return with(state.object().withParent(parentId))
                .metadata(Attachment.COMPONENT, new Attachment(parentId, offset, turn).toJson());
    }

    /** Leaves it where it is, to move by itself. */
    public ObjectDraft detach() {
        return metadata(Attachment.COMPONENT, JsonNodeFactory.instance.nullNode());
    }

    /** Has a bubble with a data folder keep it when its owner leaves, and across restarts. In any other bubble it stays an ordinary object. */
    public ObjectDraft persistent() {
        return metadata(Snapshot.PERSISTENT, true);
    }

    /** Whether it is persistent already, or has been made so. */
    public boolean isPersistent() {
        return state.isPersistent();
    }

    /** A whole payload, in place of properties. */
    public ObjectDraft payload(Payload payload) {
        return with(state.object().withPayload(state.object().typeId(), payload));
    }

    /** Gives a new object its schema. Its properties are those that are set from now on, and the defaults. */
    public ObjectDraft schema(Table table) {
        newSchema = table;
        properties.removeAll();
        return this;
    }

    /** Sets a property, by name or by a path such as {@code bag.3.count}. JSON null clears an optional one. */
    public ObjectDraft set(String property, JsonNode value) {
        properties.set(property, value.deepCopy());
        return this;
    }

    /** Sets a property to a text. */
    public ObjectDraft set(String property, String value) {
        return set(property, properties.textNode(value));
    }

    /** Sets a property to a truth value. */
    public ObjectDraft set(String property, boolean value) {
        return set(property, properties.booleanNode(value));
    }

    /** Sets a property to a whole number. */
    public ObjectDraft set(String property, long value) {
        return set(property, properties.numberNode(value));
    }

    /** Sets a property to a number. */
    public ObjectDraft set(String property, double value) {
        return set(property, properties.numberNode(value));
    }

    /** Sets a metadata component, as {@link Metadata#set} does. JSON null removes it. */
    public ObjectDraft metadata(String component, Object value) {
        Metadata metadata = state.metadata();
        metadata.set(component, value);
        state = state.apply(Patch.ofMetadata(metadata.drainChanges().toString()));
        return this;
    }

    /** Where its content is described. */
    public ObjectDraft contentUrl(String url) {
        Extras old = state.extras();
        state = new Snapshot(
                state.object(),
                new Extras(url, old.awareness(), old.username(), old.metadata(), old.changedAt()),
                state.table());
        return this;
    }

    private ObjectDraft with(ObjectState object) {
        state = state.with(object);
        return this;
    }
}
