package dev.vwip.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.testkit.TestFiles;
import dev.vwip.users.Role;
import dev.vwip.users.Users;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UsersFileWatchTest {
    private final List<String> revoked = new ArrayList<>();
    private Path file;
    private String whole;
    private UsersFileWatch watch;

    @BeforeEach
    void admitEveryone(@TempDir Path scratch) throws IOException {
        whole = Files.readString(TestFiles.testdata("frozen/users.txt"));
        file = Files.writeString(scratch.resolve("users.txt"), whole);
        watch = new UsersFileWatch(file);
        Users.read(file).roles().forEach(watch::admitted);
        poll(2);
    }

    private void poll(int times) {
        for (int i = 0; i < times; i++) {
            watch.poll((user, reason) -> revoked.add(reason));
        }
    }

    @Test
    void aFileThatIsHalfSavedWrongOrMissingEndsNoSession() throws IOException {
        Files.writeString(file, "");
        poll(1);
        Files.writeString(file, "nonsense");
        poll(3);
        Files.delete(file);
        poll(3);
        Files.writeString(file, whole);
        poll(3);

        assertThat(revoked).isEmpty();
    }

    @Test
    void aDemotedDaemonIsFoundOnce() throws IOException {
        Files.writeString(file, whole.replace(":daemon:", ":participant:"));
        poll(5);

        assertThat(revoked).containsExactly("no longer a daemon");
    }

    @Test
    void aUserWhoseCheckEndsAfterTheRemovalIsFoundToo() {
        watch.admitted("gone", Role.PARTICIPANT);
        poll(1);

        assertThat(revoked).containsExactly("no longer a user");
    }
}
