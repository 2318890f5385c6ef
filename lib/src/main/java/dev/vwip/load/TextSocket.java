package dev.vwip.load;

/** A WebSocket to a bubble's gateway, which a {@link Platform} has opened. Any thread may call it. */
public interface TextSocket {
    /** Is told, on any thread and one at a time, what comes. */
    interface Listener {
        void onText(String message);

        /** It could not be opened, or has been closed. Nothing follows. */
        void onClosed(String reason);
    }

    /** Messages go in order, once the socket is open. */
    void send(String message);

    /** A message has been dealt with. Only so many are read ahead, so that a slow reader is slow for the server too. */
    void taken();

    void close();
}
