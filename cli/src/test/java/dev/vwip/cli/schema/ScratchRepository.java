package dev.vwip.cli.schema;

import dev.vwip.cli.Programs;
import dev.vwip.cli.Vwip;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A real git repository, which none of the user's settings reach. */
record ScratchRepository(Path top) {
    static ScratchRepository create(Path top, String... options) throws Exception {
        ScratchRepository repository = new ScratchRepository(Files.createDirectories(top));
        List<String> init = new ArrayList<>(List.of("init", "-b", "main"));
        init.addAll(List.of(options));
        return repository.git(init.toArray());
    }

    ScratchRepository git(Object... arguments) throws Exception {
        ProcessBuilder git = Programs.command(arguments).directory(top.toFile());
        git.command(Stream.concat(
                        Stream.of(
                                TestFiles.program("git"),
                                "-c",
                                "user.name=test",
                                "-c",
                                "user.email=test@example.org",
                                "-c",
                                "protocol.file.allow=always"),
                        git.command().stream())
                .toList());
        git.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        git.environment().put("GIT_CONFIG_GLOBAL", "/dev/null");
        Programs.succeeding(git);
        return this;
    }

    ScratchRepository write(String file, String text) throws IOException {
        Files.createDirectories(path(file).getParent());
        Files.writeString(path(file), text);
        return this;
    }

    ScratchRepository link(String file, String target) throws IOException {
        Files.createDirectories(path(file).getParent());
        Files.deleteIfExists(path(file));
        Files.createSymbolicLink(path(file), Path.of(target));
        return this;
    }

    ScratchRepository delete(String file) throws IOException {
        Files.delete(path(file));
        return this;
    }

    ScratchRepository commit() throws Exception {
        return git("add", "-A").git("commit", "--allow-empty", "-m", "change");
    }

    ScratchRepository cloneTo(Path target, String... options) throws Exception {
        List<Object> clone = new ArrayList<>(List.of("clone", top.toUri(), target));
        clone.addAll(List.of(options));
        git(clone.toArray());
        return new ScratchRepository(target);
    }

    /** Adds a submodule, and returns its checkout. */
    ScratchRepository add(ScratchRepository origin, String at) throws Exception {
        git("submodule", "add", origin.top.toUri(), at);
        return new ScratchRepository(path(at));
    }

    Path path(String file) {
        return top.resolve(file);
    }

    Vwip.Result compat(String ref, String path, String... options) {
        List<Object> command = new ArrayList<>(List.of("schema", "compat", "--against", ref, path(path)));
        command.addAll(List.of(options));
        return Vwip.run(command.toArray());
    }
}
