/**
 * The world that a capture shows, at any moment and from any side. {@link WorldHistory} is the way in: it keeps the
 * messages in a temporary file, and plays them into a {@link HistoryView}.
 */
package dev.vwip.capture.history;
