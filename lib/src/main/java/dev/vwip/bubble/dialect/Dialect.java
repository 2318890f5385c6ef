package dev.vwip.bubble.dialect;

import dev.vwip.bubble.ChatDialect;
import dev.vwip.table.Table;
import dev.vwip.transport.session.Encoded;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Program;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.WorldObject;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The messages by which a peer is told of things. Peers that are told alike have equal dialects, and share an encoding. */
public sealed interface Dialect permits PlainDialect, ExtendedDialect {

    static Dialect of(Program program, ChatDialect plainChat) {
        return program.extended()
                ? ExtendedDialect.of(program)
                : new PlainDialect(plainChat, plainChat == ChatDialect.AUTO);
    }

    /** The dialect for a peer that has sent this message. */
    default Dialect after(Message sent) {
        return this;
    }

    /** For reports. Code that tells a peer something asks one of the other methods. */
    boolean isExtended();

    /** Whether such a message may pass, in either direction. */
    boolean has(MessageType type);

    /** Whether a neighbour stores a persistent object or refuses it, and never takes it for an ordinary one. */
    default boolean knowsPersistence() {
        return false;
    }

    /** Whether the peer can be sent this decoder table. If not, it hears of the table's objects in bare 0.5. */
    boolean carries(Table table);

    /** An object's whole state; {@code injected} if it is new to the world. */
    Encoded perception(Snapshot state, boolean injected);

    /** The same in this bubble's coordinates and redacted, so that one encoding serves all. */
    Encoded perception(WorldObject<?> object, boolean injected);

    Message disappearance(WorldObject<?> object, boolean ejected);

    Message examination(int requestId, Snapshot state);

    Message action(UUID ownerId, Mxp.ActionEvent action);

    /** An interaction, as the owner of its target gets it. */
    Message interaction(Interaction interaction);

    Message handoverRequest(UUID sourceId, UUID targetId, Snapshot state);

    /** That an object now lives in {@code target}; null where the peer is not told. */
    @Nullable
    Message handoverEvent(UUID sourceId, BubbleInfo target, Snapshot state, boolean toOwner);

    /** The port that participants join at a neighbour that is linked from {@code seenPort} and lists {@code listedPort}. */
    int joinPort(int seenPort, int listedPort);

    /**
     * Whether a neighbour keeps an object until it hears that we took it, and confirms once the owner knows. Such a one
     * also gives a participant the same id as we do.
     */
    default boolean confirmsHandovers() {
        return has(MessageType.HANDOVER_CONFIRMATION);
    }

    /** Whether a neighbour's answer to an interaction carries the id under which we asked. */
    boolean keepsRequestIds();
}
