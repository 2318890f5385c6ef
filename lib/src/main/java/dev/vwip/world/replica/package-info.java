/** What one end of a connection knows from the other: its objects, and the decoder tables that both have. */
package dev.vwip.world.replica;
