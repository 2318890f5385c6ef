package dev.vwip.capture.history;

import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;

/**
 * One message of a history.
 *
 * @param number its place among the capture's messages, from 1
 * @param nanos since the capture's first packet. It never falls, even where the recorder's clock stepped back
 * @param peer the connection that carried it
 * @param fromBubble whether it went to the participant; on a link, to the end that attached
 * @param packet the id of the datagram that completed it
 * @param id the message id, which a response names
 */
public record LoggedMessage(
        long number,
        long nanos,
        CapturedPeer peer,
        boolean fromBubble,
        int packet,
        int id,
        MessageType type,
        byte[] body) {

    public Message decode() {
        return type.decode(body, 0, body.length);
    }
}
