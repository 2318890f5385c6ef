/** Sends each change, action and movement to those who see it, encoded once for all of them. */
package dev.vwip.bubble.fanout;
