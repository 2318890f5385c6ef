/** Writes Java. */
package dev.vwip.generate.java;
