/** Reads the files that people name and type, and writes files that appear whole. */
package dev.vwip.io.file;
