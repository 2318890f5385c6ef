/**
 * Recordings of live nodes, written to their files off the event loop.
 *
 * <p>It is internal, and may change in any release.
 */
package dev.vwip.recording;
