package dev.vwip.load;

/** One generator's run, which a result is made of or includes. */
record Part(String id, Shard shard) {}
