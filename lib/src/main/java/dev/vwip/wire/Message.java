package dev.vwip.wire;

import dev.vwip.wire.codec.MessageEncoder;

/** An MXP message: a record in {@link Mxp} or {@link Extension}, whose declaration is its layout. */
public interface Message {
    default MessageType type() {
        return MessageType.of(getClass());
    }

    /**
     * The body, without frame headers.
     *
     * @throws WireException if a value does not fit its field
     */
    default byte[] encode() {
        return new MessageEncoder().message(this);
    }

    /** The answer to a request. */
    interface Response extends Message {
        /** The request's message id. */
        int requestId();

        /** One of {@link Failure}'s codes. */
        int failureCode();
    }
}
