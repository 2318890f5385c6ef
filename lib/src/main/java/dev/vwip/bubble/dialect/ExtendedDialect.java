package dev.vwip.bubble.dialect;

import dev.vwip.table.Table;
import dev.vwip.transport.session.Encoded;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Program;
import dev.vwip.wire.codec.PackedObject;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.WorldObject;
import java.util.EnumSet;
import java.util.Set;
import java.util.UUID;

/** A version of vwip's extension. What version 2 adds to the transport stays inside the session. */
record ExtendedDialect(int version) implements Dialect {
    private static final Dialect VERSION_1 = new ExtendedDialect(1);
    private static final Dialect VERSION_2 = new ExtendedDialect(2);
    private static final Set<MessageType> NEW_IN_2 = EnumSet.of(
            MessageType.SECURE_ADDRESS_EVENT,
            MessageType.CORRECTION_EVENT,
            MessageType.POSES_LOST,
            MessageType.PACKED_PERCEPTION_EVENT,
            MessageType.PACKED_INJECTION_EVENT);

    static Dialect of(Program program) {
        return program.extensionVersion() == 1 ? VERSION_1 : VERSION_2;
    }

    @Override
    public boolean isExtended() {
        return true;
    }

    @Override
    public boolean has(MessageType type) {
        return version > 1 || !NEW_IN_2.contains(type);
    }

    @Override
    public boolean knowsPersistence() {
        return version > 1;
    }

    /** Version 1 knows only table format 1. */
    @Override
    public boolean carries(Table table) {
        return table.format() <= version;
    }

    @Override
    public Encoded perception(Snapshot state, boolean injected) {
        Encoded whole = Encoded.of(
                injected
                        ? new Extension.InjectionEvent(state.object(), state.extras())
                        : new Extension.EntityPerceptionEvent(state.object(), state.extras()));
        MessageType packed = whole.type().packed();
        return has(packed) ? new Encoded(packed, PackedObject.pack(whole.body())) : whole;
    }

    @Override
    public Encoded perception(WorldObject<?> object, boolean injected) {
        return object.encoded(
                2 * version - (injected ? 0 : 1), Encoded.class, state -> perception(state.redacted(), injected));
    }

    @Override
    public Message disappearance(WorldObject<?> object, boolean ejected) {
        return ejected
                ? new Extension.EjectionEvent(object.index(), object.id())
                : PlainDialect.BARE.disappearance(object, false);
    }

    @Override
    public Message examination(int requestId, Snapshot state) {
        return new Extension.ExaminationEvent(requestId, Failure.NONE, state.object(), state.extras());
    }

    @Override
    public Message action(UUID ownerId, Mxp.ActionEvent action) {
        return new Extension.OwnedActionEvent(ownerId, action);
    }

    @Override
    public Message interaction(Interaction interaction) {
        return new Extension.InteractionEvent(interaction);
    }

    @Override
    public Message handoverRequest(UUID sourceId, UUID targetId, Snapshot state) {
        return new Extension.EntityHandoverRequest(sourceId, targetId, state.object(), state.extras());
    }

    @Override
    public Message handoverEvent(UUID sourceId, BubbleInfo target, Snapshot state, boolean toOwner) {
        return new Extension.EntityHandoverEvent(sourceId, target, state.object(), state.extras());
    }

    @Override
    public int joinPort(int seenPort, int listedPort) {
        return seenPort;
    }

    @Override
    public boolean keepsRequestIds() {
        return true;
    }
}
