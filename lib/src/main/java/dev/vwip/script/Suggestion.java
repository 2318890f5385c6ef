package dev.vwip.script;

/**
 * What could stand in place of the word at the cursor.
 *
 * @param text as it would be typed, with any quotes
 * @param whole whether the word ends there
 */
public record Suggestion(String text, String description, boolean whole) {}
