package dev.vwip.schema.git;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A working tree with its submodules, and the objects of their past. */
final class GitRepository implements Closeable {
    /** A real path. */
    final Path top;

    final GitIndex index;
    final GitRefs refs;
    private final GitCommand git;
    private final Map<GitCommand, GitObjects> open = new HashMap<>();
    private final Map<String, Optional<GitObjects>> holders = new HashMap<>();
    private @Nullable Boolean submodule;

    GitRepository(Path top) throws IOException {
        this.top = top;
        git = new GitCommand(top);
        index = new GitIndex(top);
        refs = new GitRefs(git);
    }

    /** The top of the innermost working tree that holds a real path. */
    static Optional<Path> topOf(@Nullable Path path) {
        Path top = path;
        while (top != null && !GitIndex.isCheckout(top)) {
            top = top.getParent();
        }
        return Optional.ofNullable(top);
    }

    /** Whether a real path lies in this working tree or in a submodule, and not in a repository that merely lies here. */
    boolean holds(Path path) {
        return topOf(path)
                .filter(found -> found.equals(top) || index.submodules.containsKey(found))
                .isPresent();
    }

    boolean isSubmodule() throws IOException {
        if (submodule == null) {
            submodule = topOf(top.getParent()).isPresent()
                    && !git.output("rev-parse", "--show-superproject-working-tree")
                            .isEmpty();
        }
        return submodule;
    }

    GitObjects objects() throws IOException {
        return objects(git);
    }

    private GitObjects objects(GitCommand repository) throws IOException {
        GitObjects objects = open.get(repository);
        if (objects == null) {
            objects = new GitObjects(repository);
            open.put(repository, objects);
        }
        return objects;
    }

    /** The objects that have a commit of the submodule that was at a path. It may since have moved, or been removed. */
    Optional<GitObjects> holderOf(String commit, Path path) throws IOException {
        if (!holders.containsKey(commit)) {
            boolean here = GitIndex.isCheckout(path) && has(new GitCommand(path), commit);
            holders.put(commit, here ? Optional.of(objects(new GitCommand(path))) : search(commit));
        }
        return holders.getOrDefault(commit, Optional.empty());
    }

    private Optional<GitObjects> search(String commit) throws IOException {
        List<GitCommand> candidates = new ArrayList<>();
        index.submodules.keySet().stream()
                .filter(GitIndex::isCheckout)
                .forEach(checkout -> candidates.add(new GitCommand(checkout)));
        addModules(top.resolve(git.output("rev-parse", "--git-path", "modules")), candidates);
        for (GitCommand candidate : candidates) {
            if (has(candidate, commit)) {
                return Optional.of(objects(candidate));
            }
        }
        return Optional.empty();
    }

    /** Git keeps the repository of a submodule that was removed, but it names a working tree that is gone. */
    private void addModules(Path directory, List<GitCommand> found) throws IOException {
        if (Files.isRegularFile(directory.resolve("HEAD"))) {
            found.add(new GitCommand(directory, List.of("--git-dir=.", "--work-tree=.")));
            addModules(directory.resolve("modules"), found);
        } else if (Files.isDirectory(directory)) {
            try (DirectoryStream<Path> below = Files.newDirectoryStream(directory)) {
                for (Path child : below) {
                    addModules(child, found);
                }
            }
        }
    }

    private static boolean has(GitCommand repository, String commit) throws IOException {
        return repository.ask("cat-file", "-e", commit + "^{tree}").isPresent();
    }

    /** Whether a submodule is checked out at a commit, or at a descendant of it. */
    static boolean hasReached(Path checkout, String commit) throws IOException {
        return new GitCommand(checkout)
                .ask("merge-base", "--is-ancestor", commit, "HEAD")
                .isPresent();
    }

    /** Whether git ignores a file, given its real path, as it does the copies that a build makes. */
    boolean ignores(Path file) throws IOException {
        Path checkout = topOf(file).orElse(top);
        return !index.xmlFiles.contains(file)
                && new GitCommand(checkout)
                        .ask("check-ignore", "--quiet", "./" + checkout.relativize(file))
                        .isPresent();
    }

    @Override
    public void close() {
        open.values().forEach(GitObjects::close);
    }
}
