/**
 * Decoder tables. A {@link Table} reads and writes the state payloads of one schema, as JSON or through a
 * {@link State}.
 */
package dev.vwip.table;
