package dev.vwip.script;

/**
 * Where in a script a message was sent from.
 *
 * @param command its name, such as {@code inject}
 * @param mustFail whether it stands in {@code fails}, so that a refusal is what the script wants
 */
public record CommandSite(String command, String file, int line, boolean mustFail) {}
