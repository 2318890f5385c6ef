/** Turns schemas into source code: {@code outline} is the one form from which the back end of each language works. */
package dev.vwip.generate;
