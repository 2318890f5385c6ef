/** Writes TypeScript. */
package dev.vwip.generate.typescript;
