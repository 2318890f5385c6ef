/** The files that a bubble serves, found by content hash or by name. */
package dev.vwip.asset;
