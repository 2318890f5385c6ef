package dev.vwip.schema.layout;

import java.util.List;
import java.util.Map;

/** A part of an XML file. Unlike the syntax that validation reads, these keep their order, and comments are among them. */
sealed interface Markup {
    /** An element. Namespace declarations are among its attributes. */
    record Tagged(String name, Map<String, String> attributes, List<Markup> content) implements Markup {}

    /** All the character data between two other parts, unescaped. */
    record Characters(String text) implements Markup {}

    /** A comment or a processing instruction, with its delimiters. */
    record Remark(String source) implements Markup {}
}
