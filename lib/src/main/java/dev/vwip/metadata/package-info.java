/**
 * Metadata: the JSON components that a bubble keeps for each object and sends to its observers, and the systems that
 * compute them.
 *
 * <p>The methods of {@link Metadata} that track and merge changes are public only for vwip's other packages. They are
 * internal, and may change in any release.
 */
package dev.vwip.metadata;
