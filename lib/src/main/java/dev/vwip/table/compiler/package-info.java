/** Generates a class for a busy layout, which reads and writes payloads faster than the interpreter. */
package dev.vwip.table.compiler;
