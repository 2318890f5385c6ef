package dev.vwip.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Schemas in short, for tests. {@code 1:name:string} is a property whose semantic is its name, with attributes of its
 * type in braces after it; {@code (...)} is required, {@code [...]} optional and {@code /...\} a switch.
 */
public final class Sketch {
    private static final Pattern TOKEN =
            Pattern.compile("(\\d*):([^\\s:]+):(\\w+)(?:\\{([^}]*)})?|<[^>]*>[^<]*</\\w+>|\\S");
    private static final Map<String, String> GROUPS = Map.of(
            "(",
            "<required>",
            ")",
            "</required>",
            "[",
            "<optional>",
            "]",
            "</optional>",
            "/",
            "<switch>",
            "\\",
            "</switch>");

    private Sketch() {}

    /** Each token gets a line, from line 2 on. */
    public static byte[] xml(String rootAttributes, String body) {
        StringBuilder xml = new StringBuilder("<vwipschema " + rootAttributes + ">\n");
        for (Matcher token = TOKEN.matcher(body); token.find(); ) {
            xml.append(token.group(2) == null ? GROUPS.getOrDefault(token.group(), token.group()) : property(token));
            xml.append('\n');
        }
        return xml.append("</vwipschema>\n").toString().getBytes(UTF_8);
    }

    public static byte[] xml(String body) {
        return xml("target='entity' version='1.0'", body);
    }

    public static Schema schema(String version, String compatible, String body) {
        String root = "target='entity' version='%s' compatible='%s'".formatted(version, compatible);
        return Document.parse("sketch.xml", xml(root, body)).requireSchema();
    }

    public static Schema schema(String body) {
        return schema("1.0", "1.0", body);
    }

    private static String property(Matcher token) {
        return "<property%s><semantic>%s</semantic><name>%2$s</name><type %s>%s</type></property>"
                .formatted(
                        token.group(1).isEmpty() ? "" : " nid='" + token.group(1) + "'",
                        token.group(2),
                        token.group(4) == null ? "" : token.group(4),
                        token.group(3));
    }
}
