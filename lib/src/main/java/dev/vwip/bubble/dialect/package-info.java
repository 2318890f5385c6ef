/** How each kind of peer is told of an event: in bare MXP 0.5, or in a version of the extension. */
package dev.vwip.bubble.dialect;
