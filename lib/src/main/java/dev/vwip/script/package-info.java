/**
 * The shell's language. A {@link Script} is parsed once, and runs on a {@link ScriptHost}. Of its internal
 * packages, {@code syntax} makes statements, {@code runtime} steps through them, {@code commands} carries each out, and
 * {@code render} writes what came of it.
 */
package dev.vwip.script;
