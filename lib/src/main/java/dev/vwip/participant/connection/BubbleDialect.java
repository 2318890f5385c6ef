package dev.vwip.participant.connection;

import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.transport.Node;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Patch;
import dev.vwip.wire.Program;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.SharedTables;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How a client speaks to one bubble, and what it may expect of it. The methods' own bodies are those of {@link #PLAIN}. */
public enum BubbleDialect {
    /** Bare 0.5, with a bubble that is not ours. It is taken to have the habits of the C# reference. */
    FOREIGN {
        /** It may never send SYNCHRONIZATION_END. */
        @Override
        public long synchronisedBy(long avatarInAt) {
            return avatarInAt + 3_000_000_000L;
        }

        /** It takes 0 literally. */
        @Override
        public float actionRadius(float radius) {
            return radius == 0 ? 250 : radius;
        }

        /** It lists a neighbour's link port, and takes participants on the one below. */
        @Override
        public int joinPort(BubbleInfo neighbour) {
            return neighbour.port() - 1;
        }
    },

    /** Bare 0.5, with a bubble of ours. */
    PLAIN,

    /** The bubble has version 1 of the extension, and so reads no table of format 2. */
    EXTENDED_1 {
        @Override
        public void requireExtension(String features) {}

        @Override
        void supply(SharedTables tables, @Nullable Table table) {
            if (!isTooOldFor(table)) {
                tables.supply(table);
            }
        }

        @Override
        Message injection(ObjectState object, Extras extras) {
            return EXTENDED.injection(object, extras);
        }

        /** It injects no object of such a table, but may have been handed one, whose payload is then opaque to it. */
        @Override
        Message modification(Snapshot current, int index, Patch patch, int delayMs, Vec3 origin) {
            boolean opaque = patch.delta() != null && isTooOldFor(current.table());
            return EXTENDED.modification(
                    current, index, opaque ? withWholePayload(patch, current) : patch, delayMs, origin);
        }
    },

    /** Both ends have announced the extension, in version 2 or later. */
    EXTENDED {
        @Override
        public void requireExtension(String features) {}

        @Override
        void supply(SharedTables tables, @Nullable Table table) {
            tables.supply(table);
        }

        @Override
        Message injection(ObjectState object, Extras extras) {
            Extras asked = new Extras(extras.contentUrl(), extras.awareness(), "", extras.metadata(), 0);
            return asked.equals(Extras.NONE)
                    ? new Mxp.InjectRequest(object)
                    : new Extension.EntityInjectRequest(object, asked);
        }

        @Override
        Message modification(Snapshot current, int index, Patch patch, int delayMs, Vec3 origin) {
            Vec3 location = patch.location();
            return new Extension.PatchRequest(
                    current.id(), delayMs, location == null ? patch : patch.withLocation(location.minus(origin)));
        }
    };

    static BubbleDialect between(Program client, Program bubble) {
        if (!bubble.extended() || !client.extended()) {
            return bubble.extended() ? PLAIN : FOREIGN;
        }
        return bubble.extensionVersion() == 1 ? EXTENDED_1 : EXTENDED;
    }

    public boolean isExtended() {
        return this == EXTENDED || this == EXTENDED_1;
    }

    /** Whether the bubble takes tables, but not of this one's format. */
    boolean isTooOldFor(@Nullable Table table) {
        return this == EXTENDED_1 && table != null && table.format() > 1;
    }

    /**
     * Whether the bubble keeps the promises of docs/reference/protocol.md: it sends each object's events in order, always shows an
     * owner its objects, names their owners truly, answers under the request's id, and takes the nil id in a JOIN.
     */
    public boolean isOurs() {
        return this != FOREIGN;
    }

    /** When to stop waiting for SYNCHRONIZATION_END. */
    public long synchronisedBy(long avatarInAt) {
        return Node.NEVER;
    }

    /** The radius to send, where 0 is to mean all who see the source. */
    public float actionRadius(float radius) {
        return radius;
    }

    /** The port at which a listed neighbour takes participants. */
    public int joinPort(BubbleInfo neighbour) {
        return neighbour.port();
    }

    /** Throws {@link BadInputException}, naming the features, unless the extension is spoken. */
    public void requireExtension(String features) {
        throw new BadInputException(features + " need the extension, and this connection is plain MXP 0.5");
    }

    /** Throws {@link BadInputException} unless the bubble will either store a persistent object or refuse it. */
    public void requirePersistence() {
        requireExtension("persistent objects");
        if (this != EXTENDED) {
            throw new BadInputException("the bubble's vwip is too old to keep persistent objects");
        }
    }

    /** Sends a table ahead of the first object that needs it, where tables travel. */
    void supply(SharedTables tables, @Nullable Table table) {}

    Message injection(ObjectState object, Extras extras) {
        return new Mxp.InjectRequest(object);
    }

    /** 0.5's MODIFY carries the whole object. */
    Message modification(Snapshot current, int index, Patch patch, int delayMs, Vec3 origin) {
        return new Mxp.ModifyRequest(outward(
                current.apply(patch).object(), index, Objects.requireNonNullElse(patch.ownerId(), Ids.NIL), origin));
    }

    private static Patch withWholePayload(Patch patch, Snapshot current) {
        return new Patch(
                patch.typeId(),
                patch.parentId(),
                patch.name(),
                patch.typeName(),
                patch.ownerId(),
                patch.location(),
                patch.velocity(),
                patch.acceleration(),
                patch.orientation(),
                patch.angularVelocity(),
                patch.angularAcceleration(),
                patch.radius(),
                patch.mass(),
                current.apply(patch).object().payload(),
                null,
                patch.contentUrl(),
                patch.awareness(),
                patch.metadata());
    }

    /** An object in the coordinates of a bubble whose centre is at {@code origin}. */
    static ObjectState outward(ObjectState object, int index, UUID ownerId, Vec3 origin) {
        return object.withIdentity(object.id(), index, ownerId)
                .withPose(object.location().minus(origin), object.orientation());
    }
}
