package dev.vwip.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.capture.decode.BodyField;
import dev.vwip.capture.decode.BodyLayout;
import dev.vwip.capture.print.HeaderFields;
import dev.vwip.wire.MessageType;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** Writes a Wireshark dissector: a fixed Lua program, and the codec's own layouts as its data. */
public final class LuaDissector {
    private LuaDissector() {}

    public static void write(OutputStream out) throws IOException {
        out.write(source("dissector.lua")
                .replace("-- @layouts", layouts())
                .replace("-- @packed", source("dissector-packed.lua"))
                .getBytes(UTF_8));
    }

    private static String source(String name) throws IOException {
        try (InputStream program = Objects.requireNonNull(LuaDissector.class.getResourceAsStream(name))) {
            return new String(program.readAllBytes(), UTF_8);
        }
    }

    private static String layouts() {
        StringBuilder lua = new StringBuilder();
        lua.append("local PACKET_HEADER = ").append(header(HeaderFields.PACKET)).append('\n');
        lua.append("local FRAME_HEADER = ").append(header(HeaderFields.FRAME)).append('\n');
        lua.append("local MESSAGES = {\n");
        for (MessageType type : MessageType.values()) {
            lua.append("  [" + type.code() + "] = { name = \"" + type.name() + "\", packed = " + type.isPacked()
                    + ", parts = ");
            lua.append(parts(BodyLayout.of(type).body, "  ")).append(" },\n");
        }
        return lua.append('}').toString();
    }

    private static String header(List<HeaderFields.Part> parts) {
        StringJoiner lua = new StringJoiner("", "{\n", "}");
        parts.forEach(part -> lua.add("  { key = \"" + part.key() + "\", size = " + part.size() + " },\n"));
        return lua.toString();
    }

    private static String parts(BodyField parent, String indent) {
        StringJoiner lua = new StringJoiner("", "{\n", indent + "}").setEmptyValue("{}");
        for (BodyField field : parent.parts) {
            String inner = field.parts.length == 0 ? "" : ", parts = " + parts(field, indent + "  ");
            lua.add(indent + "  { key = \"" + field.key + "\", kind = \"" + field.kind + "\", size = " + field.size);
            lua.add(inner + " },\n");
        }
        return lua.toString();
    }
}
