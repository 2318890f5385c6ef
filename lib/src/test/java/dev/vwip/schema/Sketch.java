package dev.vwip.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Schemas in short, for tests. {@code 1:name:string} is a property whose semantic is its name, with attributes of its
 * type in braces after it; {@code (...)} is required, {@code [...]} optional and {@code /...\} a switch.
 * The property's own attributes go in brackets after its nid, and its default after {@code =} at the end. A struct starts
 * with its name after an at sign, and ends with a semicolon.
 */
public final class Sketch {
    private static final Pattern TOKEN = Pattern.compile(
            "(?<nid>\\d*)(?:\\[(?<attributes>\\w+='[^]]*)])?:(?<name>[^\\s:]+):(?<type>\\w+)(?:\\{(?<parameters>[^}]*)})?"
                    + "(?:=(?<default>\\S*))?|@(?<struct>\\S+)|<[^>]*>[^<]*</\\w+>|\\S");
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
            "</switch>",
            ";",
            "</struct>");

    private Sketch() {}

    /** Each token gets a line, from line 2 on. */
    public static byte[] xml(String rootAttributes, String body) {
        StringBuilder xml = new StringBuilder("<vwipschema " + rootAttributes + ">\n");
        for (Matcher token = TOKEN.matcher(body); token.find(); ) {
            String other =
                    token.group("struct") == null ? token.group() : "<struct name='" + token.group("struct") + "'>";
            xml.append(token.group("name") == null ? GROUPS.getOrDefault(other, other) : property(token));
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
        return "<property%s%s><semantic>%s</semantic><name>%3$s</name><type %s>%s</type>%s</property>"
                .formatted(
                        token.group("nid").isEmpty() ? "" : " nid='" + token.group("nid") + "'",
                        token.group("attributes") == null ? "" : " " + token.group("attributes"),
                        token.group("name"),
                        token.group("parameters") == null ? "" : token.group("parameters"),
                        token.group("type"),
                        token.group("default") == null ? "" : "<default>" + token.group("default") + "</default>");
    }
}
