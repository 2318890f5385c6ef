/**
 * Errors in what people supply, files that appear whole, and text that is safe to show.
 *
 * <p>Only {@link BadInputException} is for users. The rest is internal, and may change in any release.
 */
package dev.vwip.io;
