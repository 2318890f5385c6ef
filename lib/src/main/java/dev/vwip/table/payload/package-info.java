/** A schema's layout, its values, and their payloads and deltas. The other stages build on this one. */
package dev.vwip.table.payload;
