/**
 * Load tests. A {@link LoadRun} puts a {@link Scenario} on a bubble, and gives a {@link LoadResult}. On the way, the
 * data passes through the internal packages {@code scenario}, {@code bots}, {@code measure} and {@code report}.
 */
package dev.vwip.load;
