package dev.vwip.bubble.dialect;

import dev.vwip.table.Table;
import dev.vwip.transport.session.Encoded;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.WorldObject;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Bare MXP 0.5, as the C# reference speaks it. */
public final class PlainDialect implements Dialect {
    public static final Dialect BARE = new PlainDialect();

    @Override
    public boolean isExtended() {
        return false;
    }

    @Override
    public boolean has(MessageType type) {
        return !type.extension();
    }

    @Override
    public boolean carries(Table table) {
        return false;
    }

    @Override
    public Encoded perception(Snapshot state, boolean injected) {
        return Encoded.of(new Mxp.PerceptionEvent(state.object()));
    }

    @Override
    public Encoded perception(WorldObject<?> object, boolean injected) {
        return new Encoded(
                MessageType.PERCEPTION_EVENT,
                object.encoded(false, state -> perception(state, false).body()));
    }

    @Override
    public Message disappearance(WorldObject<?> object, boolean ejected) {
        return new Mxp.DisappearanceEvent(object.index());
    }

    @Override
    public Message examination(int requestId, Snapshot state) {
        return new Mxp.ExamineResponse(requestId, Failure.NONE, state.object());
    }

    @Override
    public Message action(UUID ownerId, Mxp.ActionEvent action) {
        return action;
    }

    @Override
    public Message interaction(Interaction interaction) {
        return new Mxp.InteractRequest(interaction);
    }

    @Override
    public Message handoverRequest(UUID sourceId, UUID targetId, Snapshot state) {
        return new Mxp.HandoverRequest(sourceId, targetId, state.object());
    }

    @Override
    public @Nullable Message handoverEvent(UUID sourceId, BubbleInfo target, Snapshot state, boolean toOwner) {
        return toOwner ? new Mxp.HandoverEvent(sourceId, target.id(), state.object()) : null;
    }

    /** The reference takes participants one port below its links. */
    @Override
    public int joinPort(int seenPort, int listedPort) {
        return listedPort - 1;
    }

    /** The reference answers with the id under which it passed the request on. */
    @Override
    public boolean keepsRequestIds() {
        return false;
    }
}
