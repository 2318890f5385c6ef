package dev.vwip.load;

/** The tally of one event loop. The loop holds its monitor while it drives a participant. */
final class Meter {
    Tally tally = new Tally();

    /** Hands over what has been counted, and starts afresh. */
    synchronized Tally take() {
        Tally taken = tally;
        tally = new Tally();
        return taken;
    }
}
