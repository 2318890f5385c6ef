/** The threads over which a node may spread what it does for each peer. */
package dev.vwip.transport.parallel;
