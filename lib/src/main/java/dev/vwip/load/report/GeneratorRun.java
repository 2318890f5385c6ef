package dev.vwip.load.report;

import dev.vwip.load.Shard;

/** One generator's run, which a result is made of or includes. */
public record GeneratorRun(String id, Shard shard) {}
