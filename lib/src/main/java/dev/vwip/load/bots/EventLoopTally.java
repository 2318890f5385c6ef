package dev.vwip.load.bots;

import dev.vwip.load.measure.Count;
import dev.vwip.load.measure.LoadTally;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Counters;

/** The tally of one group's bots on one event loop. The loop holds its monitor while it drives one. */
final class EventLoopTally {

    final Counters counters = new Counters();
    LoadTally tally = new LoadTally();

    /** Hands over what has been counted, and starts afresh. */
    synchronized LoadTally take(long measuredFrom) {
        LoadTally taken = tally;
        taken.add(Count.RESENDS, counters.take(Counter.RESENDS));
        taken.add(Count.DUPLICATES, counters.take(Counter.DUPLICATES));
        tally = new LoadTally();
        tally.measuredFrom = measuredFrom;
        return taken;
    }
}
