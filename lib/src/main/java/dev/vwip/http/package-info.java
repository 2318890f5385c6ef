/**
 * A small HTTP server and a bounded GET. They know requests and replies, and nothing of what the pages say.
 *
 * <p>It is internal, and may change in any release.
 */
package dev.vwip.http;
