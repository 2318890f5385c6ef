/**
 * The WebSocket gateway: it turns JSON requests into calls on an ordinary participant, and that one's events into JSON.
 *
 * <p>It is internal, and may change in any release.
 */
package dev.vwip.web.gateway;
