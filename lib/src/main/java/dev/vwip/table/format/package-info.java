/** A schema to and from its {@code .vwt} bytes, and a table's layout as text. */
package dev.vwip.table.format;
