package dev.vwip.users;

import static dev.vwip.testkit.TestFiles.testdata;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.testkit.Mutations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UsersTest {
    /** Its hashes come from another implementation of PBKDF2, OpenSSL's. */
    private static final Path FROZEN = testdata("frozen/users.txt");

    @Test
    void theFrozenFileStillAdmitsItsUsers() throws IOException {
        Users users = Users.read(FROZEN);
        assertThat(users.check("Björn: the second", "smörgås")).contains(Role.PARTICIPANT);
        assertThat(users.check("janitor", "sweep")).contains(Role.DAEMON);
        assertThat(users.check("janitor", "lovelace")).isEmpty();
        assertThat(users.check("janitor", "")).isEmpty();
        assertThat(users.check("nobody", "sweep")).isEmpty();
    }

    @Test
    void readsItAsNotepadSavesIt() throws IOException {
        byte[] saved = Files.readString(FROZEN).replace("\n", " \r\n\r\n").getBytes(UTF_16);
        assertThat(Users.parse("users", saved).roles())
                .isEqualTo(Users.read(FROZEN).roles());
    }

    @Test
    void anEditKeepsTheRestAndSaltsEachHash(@TempDir Path scratch) throws IOException {
        Path file = scratch.resolve("users");
        Users.read(FROZEN)
                .with("ada", Role.DAEMON, "same")
                .with("eve", Role.PARTICIPANT, "same")
                .without("janitor")
                .write(file);
        assertThat(Users.read(file).roles())
                .hasToString("{ada=DAEMON, Björn: the second=PARTICIPANT, eve=PARTICIPANT}");
        assertThat(Users.read(file).check("ada", "same")).contains(Role.DAEMON);
        assertThat(Files.readAllLines(file))
                .startsWith(Files.readAllLines(FROZEN).get(0))
                .map(line -> line.substring(line.lastIndexOf('$') + 1))
                .doesNotHaveDuplicates();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void namesTheLineThatIsWrongWithoutShowingIt() throws IOException {
        String good = Files.readString(FROZEN);
        assertRefused(good + "eve:secret", "users:5: expected NAME:ROLE:HASH");
        assertRefused(
                good + "eve:daemon:secret",
                "users:5: the third field is not a password hash; 'vwip bubble user add' writes one");
        assertRefused(good.replace("daemon", "admin"), "users:4: the role must be participant or daemon");
        assertRefused(good.replace("janitor", "ada"), "users:4: 'ada' is already on line 2");
        assertRefused(
                good.replace("i=1000", "i=999999999"),
                "users:2: a hash has at most 10000000 iterations, not 999999999");
        assertRefused("\n".repeat(100_001), "users: a users file has at most 100000 lines");
        assertRefused(":".repeat(1001), "users:1: a user's line has at most 1000 characters");
        assertRefused("#".repeat((8 << 20) + 1), "users: a users file has at most 8 MiB");
    }

    @Test
    void refusesWhatAJoinCouldNeverCarry() {
        assertThatThrownBy(() -> Users.NONE.with("ada", Role.DAEMON, "é".repeat(17)))
                .hasMessage("MXP carries a password of 1 to 32 bytes, and this has 34");
        assertThatThrownBy(() -> Users.NONE.with("a\nb", Role.DAEMON, "x")).hasMessageStartingWith("a name cannot");
    }

    @Test
    void survivesMutations() throws IOException {
        for (byte[] mutant : Mutations.of(Files.readAllBytes(FROZEN), 3000)) {
            UsersFuzzer.fuzzerTestOneInput(mutant);
        }
    }

    private static void assertRefused(String text, String message) {
        assertThatThrownBy(() -> Users.parse("users", text.getBytes(UTF_8))).hasMessage(message);
    }
}
