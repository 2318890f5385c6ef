package dev.vwip.capture.history;

import dev.vwip.capture.Endpoint;

/** Whose view of the world is meant: a bubble's own, or what one participant had been told. */
public sealed interface Viewpoint permits CapturedBubble, CapturedPeer {
    /** What it called itself, or empty. */
    String name();

    /** Where it was first seen. */
    Endpoint address();

    /** Whether the messages of this connection bear on its view. */
    boolean hears(CapturedPeer peer);

    /** Its name, or else its address. */
    default String label() {
        return name().isEmpty() ? address().toString() : name();
    }

    /** Whether a user means it by this name, {@code HOST:PORT}, host or port. */
    default boolean isCalled(String word) {
        String address = address().toString();
        return (!word.isEmpty() && word.equals(name()))
                || word.equals(address)
                || word.equals(Integer.toString(address().port()))
                || address.equals(word + ":" + address().port())
                || address.equals("[" + word + "]:" + address().port());
    }
}
