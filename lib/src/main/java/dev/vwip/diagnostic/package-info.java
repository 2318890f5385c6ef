/** Findings in files, and the {@link Report} that prints them for people and for CI. */
package dev.vwip.diagnostic;
