package dev.vwip.capture;

/** One way of writing a capture as lines. Each call appends whole lines, or none, to the output that it was given. */
interface Lines {
    /** Comes before the datagram that completed the message. */
    void message(MessageView message);

    /** Is called only when datagrams are listed. Its lines go before those of its messages. */
    void packet(PacketView packet, Output out);

    /** Is called only when datagrams are listed. */
    void malformed(Datagram datagram, long elapsedNanos, Output out);
}
