/** The canonical layout of a schema file, as {@code vwip schema format} writes it. */
package dev.vwip.schema.layout;
