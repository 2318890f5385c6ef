package dev.vwip.users;

import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.InputFile;
import dev.vwip.io.file.OutputFile;
import dev.vwip.io.file.TypedText;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The content of a users file. It is immutable, and an edit keeps the file's comments and order. */
public final class Users {
    /** No users. */
    public static final Users NONE = new Users("users", List.of());

    private static final int MAX_FILE_BYTES = 8 << 20;
    private static final int MAX_LINES = 100_000;
    private static final int MAX_LINE_LENGTH = 1000;

    private final String source;
    private final List<String> lines;
    private final Map<String, Listed> byName = new LinkedHashMap<>();

    private record Listed(User user, int index) {}

    private Users(String source, List<String> lines) {
        this.source = source;
        this.lines = lines;
        if (lines.size() > MAX_LINES) {
            throw new BadInputException(source + ": a users file has at most " + MAX_LINES + " lines");
        }
        for (int index = 0; index < lines.size(); index++) {
            try {
                take(lines.get(index).strip(), index);
            } catch (BadInputException e) {
                throw new BadInputException(source + ":" + (index + 1) + ": " + e.getMessage(), e);
            }
        }
    }

    private void take(String line, int index) {
        if (line.isEmpty() || line.startsWith("#")) {
            return;
        }
        if (line.length() > MAX_LINE_LENGTH) {
            throw new BadInputException("a user's line has at most " + MAX_LINE_LENGTH + " characters");
        }
        User user = User.parse(line);
        Listed earlier = byName.putIfAbsent(user.name(), new Listed(user, index));
        if (earlier != null) {
            throw new BadInputException("'" + user.name() + "' is already on line " + (earlier.index() + 1));
        }
    }

    /**
     * Reads a users file.
     *
     * @throws BadInputException with the line, if one is wrong
     */
    public static Users read(Path file) throws IOException {
        return parse(file.toString(), InputFile.head(file, MAX_FILE_BYTES + 1));
    }

    static Users parse(String source, byte[] bytes) throws IOException {
        checkSize(source, bytes);
        List<String> lines = new ArrayList<>();
        try (BufferedReader reader = TypedText.reader(new ByteArrayInputStream(bytes))) {
            for (String line; lines.size() <= MAX_LINES && (line = reader.readLine()) != null; ) {
                lines.add(line);
            }
        } catch (CharacterCodingException e) {
            throw new BadInputException(source + ": not UTF-8 text", e);
        }
        return new Users(source, lines);
    }

    private static void checkSize(String source, byte[] bytes) {
        if (bytes.length > MAX_FILE_BYTES) {
            throw new BadInputException(source + ": a users file has at most " + (MAX_FILE_BYTES >> 20) + " MiB");
        }
    }

    /** Writes the file, whole or not at all. On Unix only its owner can read a new one. */
    public void write(Path file) throws IOException {
        byte[] bytes = text().getBytes(StandardCharsets.UTF_8);
        checkSize(file.toString(), bytes);
        try (OutputFile output = OutputFile.create(file)) {
            output.keepPrivate();
            output.stream().write(bytes);
            output.commit();
        }
    }

    String text() {
        return lines.isEmpty() ? "" : String.join("\n", lines) + "\n";
    }

    /** Each user's role by name, in the file's order. */
    public Map<String, Role> roles() {
        Map<String, Role> roles = new LinkedHashMap<>();
        byName.forEach((name, listed) -> roles.put(name, listed.user().role()));
        return roles;
    }

    /** The user's role, if the password is right. It is slow on purpose, so keep it off an event loop. */
    public Optional<Role> check(String name, String password) {
        Optional<User> user = Optional.ofNullable(byName.get(name)).map(Listed::user);
        boolean right = user.map(User::hash).orElse(PasswordHash.DECOY).matches(password);
        return right ? user.map(User::role) : Optional.empty();
    }

    /**
     * Adds a user, or replaces the one of that name.
     *
     * @throws BadInputException if MXP cannot carry the name or the password
     */
    public Users with(String name, Role role, String password) {
        String line = User.create(name, role, password).line();
        List<String> edited = new ArrayList<>(lines);
        Listed present = byName.get(name);
        if (present == null) {
            edited.add(line);
        } else {
            edited.set(present.index(), line);
        }
        return new Users(source, edited);
    }

    /**
     * Removes a user.
     *
     * @throws BadInputException if there is none of that name
     */
    public Users without(String name) {
        Listed present = byName.get(name);
        if (present == null) {
            throw new BadInputException(
                    source + ": there is no user '" + name + "'" + NearMiss.hint(name, byName.keySet()));
        }
        List<String> edited = new ArrayList<>(lines);
        edited.remove(present.index());
        return new Users(source, edited);
    }
}
