package dev.vwip.bubble.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.bubble.ChatDialect;
import dev.vwip.table.Table;
import dev.vwip.transport.session.Encoded;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.WorldObject;
import java.io.ByteArrayOutputStream;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Bare MXP 0.5, as the C# reference speaks it.
 *
 * @param chat the form of the chat that it is sent
 * @param learns whether that follows what the peer sends
 */
public record PlainDialect(ChatDialect chat, boolean learns) implements Dialect {
    public static final Dialect BARE = new PlainDialect(ChatDialect.AS_SENT, false);

    private static final String CHAT = "Chat";
    private static final String GPB = "GPB";

    /** Field 1, with a length. */
    private static final int GPB_TEXT_TAG = 0x0a;

    @Override
    public Dialect after(Message sent) {
        if (learns && sent instanceof Mxp.ActionEvent action && words(action).isPresent()) {
            return new PlainDialect(action.payload().dialect().equals(GPB) ? ChatDialect.GPB : ChatDialect.TEXT, true);
        }
        boolean usesGpb = (sent instanceof Mxp.InjectRequest inject && isGpb(inject.object()))
                || (sent instanceof Mxp.PerceptionEvent event && isGpb(event.object()));
        return chat == ChatDialect.AUTO && usesGpb ? new PlainDialect(ChatDialect.GPB, true) : this;
    }

    private static boolean isGpb(ObjectState object) {
        return object.payload().dialect().equals(GPB);
    }

    private static Optional<String> words(Mxp.ActionEvent action) {
        return action.name().equals(CHAT) ? action.payload().asText() : Optional.empty();
    }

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
        return object.encoded(0, Encoded.class, state -> perception(state.redacted(), false));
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
        boolean gpb = action.payload().dialect().equals(GPB);
        if (chat != (gpb ? ChatDialect.TEXT : ChatDialect.GPB)) {
            return action;
        }
        return words(action)
                .map(text -> new Mxp.ActionEvent(
                        CHAT, action.sourceObjectId(), action.radius(), gpb ? Payload.text(text) : gpb(text)))
                .orElse(action);
    }

    private static Payload gpb(String text) {
        byte[] words = text.getBytes(UTF_8);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(GPB_TEXT_TAG);
        int length = words.length;
        for (; length > 0x7f; length >>>= 7) {
            out.write(length | 0x80);
        }
        out.write(length);
        out.writeBytes(words);
        return new Payload(GPB, 0, 0, out.toByteArray());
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
