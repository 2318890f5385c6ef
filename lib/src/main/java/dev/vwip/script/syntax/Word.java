package dev.vwip.script.syntax;

import dev.vwip.io.BadInputException;
import java.util.List;
import java.util.Optional;

/**
 * One word of a line, with its quotes removed.
 *
 * @param parts what is joined to give its text
 * @param bare whether it was typed without quotes, JSON or variables, as the names of commands and options are
 * @param start where it starts in its line
 */
public record Word(List<Expression> parts, boolean bare, int start, int end) {
    /** The longest line, in characters, and the most that its variables may add. */
    public static final int MAX_LENGTH = 1 << 17;

    /** Its text, where that is known before the script runs. */
    public Optional<String> literal() {
        return parts.size() == 1 && parts.get(0) instanceof Expression.Text text
                ? Optional.of(text.text())
                : Optional.empty();
    }

    /** Its text if it is bare, and otherwise nothing. */
    public String keyword() {
        return bare ? literal().orElse("") : "";
    }

    public boolean isOption() {
        return keyword().startsWith("--") && keyword().length() > 2;
    }

    public String expand(Expression.Scope scope) {
        StringBuilder text = new StringBuilder();
        for (Expression part : parts) {
            if (text.append(part.value(scope)).length() > MAX_LENGTH) {
                throw tooLong();
            }
        }
        return text.toString();
    }

    public static BadInputException tooLong() {
        return new BadInputException("a line's values may have " + MAX_LENGTH + " characters at most");
    }
}
