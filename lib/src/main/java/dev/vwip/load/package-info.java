/**
 * Load tests. A {@link LoadRun} puts a {@link Scenario} on a bubble, and gives a {@link LoadResult}.
 *
 * <p>{@link Quantities} is public only for vwip's other packages. It is internal, and may change in any release.
 */
package dev.vwip.load;
