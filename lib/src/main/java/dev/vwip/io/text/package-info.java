/** Short text for and from people: lengths of time, excerpts, plurals, and text that is safe to show. */
package dev.vwip.io.text;
