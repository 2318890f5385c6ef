package dev.vwip.load;

import dev.vwip.transport.Counter;
import dev.vwip.transport.Counters;
import dev.vwip.transport.Workspace;

/** The tally of one event loop, and what its bots share. The loop holds its monitor while it drives one. */
final class Meter {
    final Workspace workspace = new Workspace();
    final Counters counters = new Counters();
    Tally tally = new Tally();

    /** Hands over what has been counted, and starts afresh. */
    synchronized Tally take(long measuredFrom) {
        Tally taken = tally;
        taken.add(Count.RESENDS, counters.take(Counter.RESENDS));
        taken.add(Count.DUPLICATES, counters.take(Counter.DUPLICATES));
        tally = new Tally();
        tally.measuredFrom = measuredFrom;
        return taken;
    }
}
