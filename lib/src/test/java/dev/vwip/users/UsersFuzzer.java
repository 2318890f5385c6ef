package dev.vwip.users;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.io.BadInputException;
import java.io.IOException;

/** Any bytes are either refused, or a users file that reads the same once it has been written again. */
public final class UsersFuzzer {
    private UsersFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        Users users;
        try {
            users = Users.parse("fuzz", data);
        } catch (BadInputException refused) {
            return;
        }
        assertThat(Users.parse("again", users.text().getBytes(UTF_8)).roles()).isEqualTo(users.roles());
    }
}
