package dev.vwip.io.text;

import java.util.HexFormat;

/** Makes text from a peer or a file safe to show on a terminal. */
public final class Printable {
    private Printable() {}

    /** Returns the text on one line, with control and direction-changing characters written as escapes. */
    public static String escape(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> safe.append("\\n");
                case '\r' -> safe.append("\\r");
                case '\t' -> safe.append("\\t");
                default -> {
                    if (steersTerminal(c)) {
                        safe.append("\\u").append(HexFormat.of().toHexDigits(c));
                    } else {
                        safe.append(c);
                    }
                }
            }
        }
        return safe.toString();
    }

    private static boolean steersTerminal(char c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    }

    /** As {@link #escape}, for the text or a quoted attribute of XML or HTML. */
    public static String xml(String text) {
        return escape(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace(String.valueOf((char) 0xfffe), "\\ufffe")
                .replace(String.valueOf((char) 0xffff), "\\uffff");
    }
}
