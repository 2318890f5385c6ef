/**
 * A client's sessions with bubbles: joining, joining again, requests and leaving. The handshake also serves a load run's
 * light bots and a replay. Internal.
 */
package dev.vwip.participant.connection;
