/**
 * An object as its users see it. A bubble keeps objects in {@code space}, and a peer what it was told in {@code replica}.
 *
 * <p>The methods by which a {@link Snapshot} is changed, compared and checked are internal, and may change in any release.
 */
package dev.vwip.world;
