package dev.vwip.cli.bubble;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.TypedText;
import dev.vwip.io.text.Printable;
import dev.vwip.users.Role;
import dev.vwip.users.Users;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code vwip bubble user} commands. */
@Command(
        name = "user",
        header = "Edit the file of those who may join a bubble.",
        subcommands = {UserGroup.Add.class, UserGroup.Remove.class, UserGroup.ListAll.class})
final class UserGroup {
    @Command(
            name = "add",
            header = "Add a user to a users file, or set one's password.",
            description = {
                "On a terminal it asks for the password twice. Otherwise it reads the first line of standard input. MXP"
                        + " carries a name and a password of up to 32 bytes each, and only mxps:// encrypts them.",
                "The file holds a salted hash, never the password. It is created if it is missing. A running bubble"
                        + " sees the change at the next join."
            },
            footerHeading = "%nExamples:%n",
            footer = {
                "  vwip bubble user add users.txt ada",
                "  echo \"$PASSWORD\" | vwip bubble user add users.txt janitor --role daemon"
            })
    static final class Add implements Callable<Integer> {
        private static final int MAX_INPUT_BYTES = 1024;

        @Parameters(index = "0", paramLabel = "FILE", description = "The users file.")
        private Path file;

        @Parameters(index = "1", paramLabel = "NAME", description = "The name that the user joins with.")
        private String name;

        @Option(
                names = "--role",
                paramLabel = "ROLE",
                description = "participant, or daemon, which may change the objects of others. A new user is a"
                        + " participant, and an existing one keeps the role.")
        private @Nullable Role role;

        private final Console console;

        Add(Console console) {
            this.console = console;
        }

        @Override
        public Integer call() throws IOException {
            String password = console.terminals().in() ? prompted() : piped();
            Users users = Files.exists(file) ? Users.read(file) : Users.NONE;
            Role before = users.roles().get(name);
            Role after = role != null ? role : Objects.requireNonNullElse(before, Role.PARTICIPANT);
            users.with(name, after, password).write(file);
            console.println(
                    (before == null ? "added " : "updated ") + Printable.escape(name) + " (" + after.key() + ")");
            return Exit.OK;
        }

        private String piped() throws IOException {
            byte[] start = console.in().readNBytes(MAX_INPUT_BYTES);
            String line = TypedText.reader(new ByteArrayInputStream(start)).readLine();
            if (line == null) {
                throw new BadInputException("expected the password on standard input");
            }
            return line;
        }

        private static String prompted() throws IOException {
            java.io.Console terminal = Optional.ofNullable(System.console())
                    .orElseThrow(() ->
                            new IOException("cannot ask for a password while the output is redirected; pipe it in"));
            char[] first = terminal.readPassword("Password: ");
            if (first == null || !Arrays.equals(first, terminal.readPassword("Again: "))) {
                throw new BadInputException(first == null ? "no password was given" : "the two passwords differ");
            }
            return new String(first);
        }
    }

    @Command(
            name = "remove",
            header = "Remove a user from a users file.",
            description = "A running bubble refuses the user's next join. It does not end a session that is open.",
            footerHeading = "%nExamples:%n",
            footer = "  vwip bubble user remove users.txt ada")
    static final class Remove implements Callable<Integer> {
        @Parameters(index = "0", paramLabel = "FILE", description = "The users file.")
        private Path file;

        @Parameters(index = "1", paramLabel = "NAME", description = "The user's name.")
        private String name;

        @Override
        public Integer call() throws IOException {
            Users.read(file).without(name).write(file);
            return Exit.OK;
        }
    }

    @Command(
            name = "list",
            header = "List the users of a users file.",
            description = "Prints a line for each user: the name, a tab and the role.",
            footerHeading = "%nExamples:%n",
            footer = "  vwip bubble user list users.txt")
    static final class ListAll implements Callable<Integer> {
        @Parameters(paramLabel = "FILE", description = "The users file.")
        private Path file;

        private final Console console;

        ListAll(Console console) {
            this.console = console;
        }

        @Override
        public Integer call() throws IOException {
            for (Map.Entry<String, Role> user : Users.read(file).roles().entrySet()) {
                console.println(
                        Printable.escape(user.getKey()) + "\t" + user.getValue().key());
            }
            return Exit.OK;
        }
    }
}
