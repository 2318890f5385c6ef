package dev.vwip.participant;

import java.io.IOException;

/** A participant has left, and some of what it was given to send is not known to have got through. */
public final class UndeliveredException extends IOException {
    private final long count;

    public UndeliveredException(long count) {
        super(count == 1 ? "1 message was not delivered" : count + " messages were not delivered");
        this.count = count;
    }

    /** How many. One whose acknowledgement alone was lost is among them. */
    public long count() {
        return count;
    }
}
