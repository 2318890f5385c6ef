package dev.vwip.cli.bubble.terminal;

import dev.vwip.script.Tone;
import dev.vwip.script.commands.Typing;
import java.util.Map;
import java.util.regex.Pattern;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** The shell's colours. */
record Palette(boolean coloured) {
    private static final Pattern PARTICIPANT = Pattern.compile("^\\[[^\\]\"]{1,32}] ");
    private static final Map<Pattern, AttributedStyle> MAP = Map.of(
            Pattern.compile("[┏┓┗┛┃━]+"), AttributedStyle.DEFAULT.faint(),
            Pattern.compile("·+"), colour(AttributedStyle.CYAN),
            Pattern.compile("#+"), colour(AttributedStyle.BLUE),
            Pattern.compile("\\++"), colour(AttributedStyle.MAGENTA),
            Pattern.compile("\\*|\\bo\\b"), colour(AttributedStyle.YELLOW).bold(),
            Pattern.compile("@"), colour(AttributedStyle.GREEN).bold());

    AttributedString line(Tone tone, String text) {
        AttributedStyle style = switch (tone) {
            case RESULT -> AttributedStyle.DEFAULT;
            case HEADING -> AttributedStyle.BOLD;
            case EVENT -> colour(AttributedStyle.CYAN);
            case CHAT -> colour(AttributedStyle.YELLOW);
            case PROBLEM -> colour(AttributedStyle.RED);
        };
        return shown(new AttributedStringBuilder()
                .append(text, style)
                .styleMatches(PARTICIPANT, colour(AttributedStyle.MAGENTA)));
    }

    AttributedString mapLine(String text) {
        AttributedStringBuilder styled = new AttributedStringBuilder().append(text);
        MAP.forEach(styled::styleMatches);
        return shown(styled);
    }

    AttributedString prompt(String who, String where) {
        return shown(new AttributedStringBuilder()
                .append(who, colour(AttributedStyle.GREEN).bold())
                .append("@" + where + "> "));
    }

    /** What is being typed, which has several lines inside a block. */
    AttributedString typed(String buffer) {
        AttributedStringBuilder styled = new AttributedStringBuilder();
        for (String line : buffer.split("(?<=\n)", -1)) {
            int at = 0;
            for (Typing.Span span : Typing.spans(line)) {
                styled.append(line, at, span.start())
                        .append(line.substring(span.start(), span.end()), style(span.role()));
                at = span.end();
            }
            styled.append(line.substring(at), AttributedStyle.DEFAULT.faint());
        }
        return shown(styled);
    }

    private static AttributedStyle style(Typing.Role role) {
        return switch (role) {
            case COMMAND -> colour(AttributedStyle.BLUE).bold();
            case OPTION -> colour(AttributedStyle.CYAN);
            case QUOTED -> colour(AttributedStyle.YELLOW);
            case PLAIN -> AttributedStyle.DEFAULT;
            case UNKNOWN -> colour(AttributedStyle.RED);
        };
    }

    private static AttributedStyle colour(int colour) {
        return AttributedStyle.DEFAULT.foreground(colour);
    }

    private AttributedString shown(AttributedStringBuilder styled) {
        return coloured ? styled.toAttributedString() : new AttributedString(styled.toString());
    }
}
