/**
 * Objects, their owners and who sees what; and a replica of what a bubble has told a peer.
 *
 * <p>Only {@link Snapshot} is for users. The rest is internal, and may change in any release. That includes the methods
 * by which a snapshot is changed, compared and checked.
 */
package dev.vwip.world;
