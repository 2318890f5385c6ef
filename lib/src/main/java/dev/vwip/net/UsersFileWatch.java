package dev.vwip.net;

import dev.vwip.io.BadInputException;
import dev.vwip.users.Role;
import dev.vwip.users.Users;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Finds the users who were let in with a right that their file no longer gives them. */
final class UsersFileWatch {
    private final Path file;

    /** Each user's highest role so far. */
    private final Map<String, Role> admitted = new ConcurrentHashMap<>();

    private List<Object> version = List.of();

    /** Of that version, once it has been read. */
    private @Nullable Map<String, Role> roles;

    UsersFileWatch(Path file) {
        this.file = file;
    }

    void admitted(String user, Role role) {
        admitted.merge(user, role, (before, now) -> before == Role.DAEMON ? before : now);
    }

    /** Gives {@code revoked} each such user once, with the reason. Only one thread may call it. */
    void poll(BiConsumer<String, String> revoked) {
        // Taken before the file is looked at, so that a user who has only just been added is not judged by an older
        // one.
        Map<String, Role> judged = Map.copyOf(admitted);
        Map<String, Role> listed = settledRoles();
        if (listed == null) {
            return;
        }
        judged.forEach((user, role) -> {
            Role now = listed.get(user);
            if (now == null || (role == Role.DAEMON && now != Role.DAEMON)) {
                admitted.remove(user);
                revoked.accept(user, now == null ? "no longer a user" : "no longer a daemon");
            }
        });
    }

    /** Null while the file is wrong, or differs from the last poll's: an editor may be halfway through saving it. */
    private @Nullable Map<String, Role> settledRoles() {
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            List<Object> seen = Arrays.asList(now.lastModifiedTime(), now.size(), now.fileKey());
            if (!seen.equals(version)) {
                version = seen;
                roles = null;
            } else if (roles == null) {
                roles = Users.read(file).roles();
            }
            return roles;
        } catch (IOException | BadInputException e) {
            return null;
        }
    }
}
