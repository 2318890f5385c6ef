package dev.vwip.transport.session;

import dev.vwip.wire.Message;
import dev.vwip.wire.Pose;

/** What a session delivers. {@code packet} is the id of the datagram, which orders a peer's movements. */
public interface SessionListener {
    /** A whole message, once. Acknowledgements, keepalives, throttles, challenges and movements do not come here. */
    void onMessage(Message message, int messageId, int packet);

    /** A movement in either form. The pose is overwritten after the call. */
    void onMovement(int objectIndex, Pose pose, int packet);

    /** The peer has proved that it is now at another address, which {@link Session#peer} gives. */
    default void onNewAddress() {}

    /** The session is over, and nothing follows. */
    void onEnd(Session.End end);
}
