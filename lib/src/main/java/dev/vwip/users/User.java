package dev.vwip.users;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.io.BadInputException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One line of a users file: {@code NAME:ROLE:HASH}. A name may have colons, since the other two never do. */
record User(String name, Role role, PasswordHash hash) {
    /** The size of JOIN_REQUEST's identifier and secret. */
    private static final int MAX_FIELD_BYTES = 32;

    private static final Pattern FORM = Pattern.compile("(?s)(.*):([^:]*+):([^:]*+)");

    static User parse(String line) {
        Matcher fields = FORM.matcher(line);
        if (!fields.matches()) {
            throw new BadInputException("expected NAME:ROLE:HASH");
        }
        return new User(
                checkedName(fields.group(1).strip()),
                role(fields.group(2).strip()),
                PasswordHash.parse(fields.group(3).strip()));
    }

    static User create(String name, Role role, String password) {
        return new User(checkedName(name), role, PasswordHash.of(fitsJoin("password", password)));
    }

    private static Role role(String word) {
        return Arrays.stream(Role.values())
                .filter(role -> role.key().equalsIgnoreCase(word))
                .findAny()
                .orElseThrow(() -> new BadInputException("the role must be participant or daemon"));
    }

    private static String checkedName(String name) {
        if (name.startsWith("#")
                || !name.equals(name.strip())
                || name.codePoints().anyMatch(User::isInvisible)) {
            throw new BadInputException(
                    "a name cannot start with #, start or end with a space, or have invisible characters");
        }
        return fitsJoin("name", name);
    }

    private static boolean isInvisible(int c) {
        return Character.isISOControl(c)
                || Character.getType(c) == Character.FORMAT
                || (c != ' ' && Character.isSpaceChar(c));
    }

    private static String fitsJoin(String what, String text) {
        int bytes = text.getBytes(UTF_8).length;
        if (bytes == 0 || bytes > MAX_FIELD_BYTES) {
            throw new BadInputException(
                    "MXP carries a " + what + " of 1 to " + MAX_FIELD_BYTES + " bytes, and this has " + bytes);
        }
        if (text.indexOf(0) >= 0) {
            throw new BadInputException("MXP cannot carry a " + what + " with a zero byte");
        }
        return text;
    }

    String line() {
        return name + ":" + role.key() + ":" + hash;
    }
}
