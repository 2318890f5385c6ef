/**
 * The shell's language. A {@link Script} is parsed once, and runs on a {@link ScriptHost}.
 *
 * <p>{@link Typing} is public only for vwip's other packages. It is internal, and may change in any release.
 */
package dev.vwip.script;
