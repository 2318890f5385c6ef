/**
 * Rules: code in a bubble that allows, amends or refuses what participants ask, and changes the world by itself. Start
 * with {@link Rule}.
 *
 * <p>The constructor of {@link ObjectDraft} is public only for vwip's other packages. It is internal, and may change in
 * any release.
 */
package dev.vwip.rules;
