/**
 * Findings in files, and the {@link Report} that prints them for people and for CI.
 *
 * <p>{@link NearMiss} is public only for vwip's other packages. It is internal, and may change in any release.
 */
package dev.vwip.diagnostic;
