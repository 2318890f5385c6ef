/**
 * Metadata: the JSON components that a bubble keeps for each object and sends to its observers, and the systems that
 * compute them.
 */
package dev.vwip.metadata;
