/**
 * The files that a bubble serves, found by content hash or by name.
 *
 * <p>{@link ContentHash} is public only for vwip's other packages. It is internal, and may change in any release.
 */
package dev.vwip.asset;
