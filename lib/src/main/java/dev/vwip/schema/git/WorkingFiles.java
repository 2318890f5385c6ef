package dev.vwip.schema.git;

import dev.vwip.schema.Document;
import dev.vwip.schema.check.SchemaFile;
import dev.vwip.schema.check.SchemaLoader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Today's side of a comparison: the documents that some paths stand for, and the repositories that they lie in. */
final class WorkingFiles implements Closeable {
    /** By {@link #location}. */
    final Map<Path, SchemaFile> documents = new LinkedHashMap<>();
    /** The paths given, then the links and files that they lead to and that need a look-up of their own. */
    final Set<Path> roots = new LinkedHashSet<>();

    private final SchemaLoader loader = new SchemaLoader();
    private final Path workingDirectory = Path.of("").toRealPath();
    private final boolean absolute;
    private final List<Path> realDirectories = new ArrayList<>();
    private final Map<Path, GitRepository> repositories = new HashMap<>();

    WorkingFiles(List<Path> paths) throws IOException {
        absolute = paths.stream().allMatch(Path::isAbsolute);
        for (Path path : paths) {
            add(path, loader.read(path));
        }
        for (Path path : paths) {
            followLinks(path);
        }
    }

    private void add(Path root, List<SchemaFile> found) throws IOException {
        roots.add(root);
        if (Files.isDirectory(root)) {
            realDirectories.add(root.toRealPath());
        }
        List<GitRepository> around = repositories(root);
        for (SchemaFile document : found) {
            Path file = Path.of(document.file());
            if (documents.putIfAbsent(location(file), document) == null
                    && !around.isEmpty()
                    && !around.get(0).holds(file.toRealPath())) {
                roots.add(file);
            }
        }
    }

    /** A link to a directory counts only where git tracks it, which leaves out those that build tools make. */
    private void followLinks(Path root) throws IOException {
        List<GitRepository> around = repositories(root);
        Path real = root.toRealPath();
        for (Path link : around.isEmpty() ? Set.<Path>of() : around.get(0).index.links) {
            if (isVisibleBelow(real, link) && Files.isDirectory(link)) {
                Path target = link.toRealPath();
                if (!real.startsWith(target)
                        && realDirectories.stream().noneMatch(other -> isVisibleBelow(other, target))) {
                    Path linked = SchemaLoader.below(root, real.relativize(link));
                    List<SchemaFile> found = loader.read(linked);
                    if (!found.isEmpty() || !repositories(linked).isEmpty()) {
                        add(linked, found);
                        followLinks(linked);
                    }
                }
            }
        }
    }

    static boolean isVisibleBelow(Path directory, Path path) {
        boolean visible = path.startsWith(directory);
        for (int i = directory.getNameCount(); visible && i < path.getNameCount(); i++) {
            visible = !path.getName(i).toString().startsWith(".");
        }
        return visible;
    }

    /** Adds the tracked documents that include any of some files, given by their real paths. */
    void addIncluders(GitRepository repository, Collection<Path> included) throws IOException {
        for (Path file : repository.index.xmlFiles) {
            if (!documents.containsKey(file) && Files.isRegularFile(file)) {
                Path shown = shown(file);
                for (SchemaFile document : loader.unlessForeign(shown.toString(), Document.bytes(file))) {
                    if (includes(document).stream().anyMatch(included::contains)) {
                        add(shown, List.of(document));
                    }
                }
            }
        }
    }

    /** The real paths of the files that one of today's documents includes. */
    static List<Path> includes(SchemaFile document) throws IOException {
        List<Path> files = new ArrayList<>();
        for (SchemaFile file : document.included()) {
            files.add(Path.of(file.file()).toRealPath());
        }
        return files;
    }

    /**
     * The repositories in which a revision of a path may be meant, the likeliest first. A submodule's superproject comes
     * before it, unless the user is working in the submodule.
     */
    List<GitRepository> repositories(Path path) throws IOException {
        List<GitRepository> around = new ArrayList<>();
        Optional<Path> top = GitRepository.topOf(path.toRealPath());
        while (top.isPresent()) {
            GitRepository repository = repositories.get(top.get());
            if (repository == null) {
                repository = new GitRepository(top.get());
                repositories.put(top.get(), repository);
            }
            around.add(0, repository);
            boolean outermost = workingDirectory.startsWith(repository.top) || !repository.isSubmodule();
            top = outermost ? Optional.empty() : GitRepository.topOf(repository.top.getParent());
        }
        return around;
    }

    /** One name for a file however it is reached: its directory's real path, and its own name. It need not exist. */
    static Path location(Path file) throws IOException {
        Path absolute = file.toAbsolutePath();
        Path parent = absolute.getParent();
        return parent == null
                ? absolute
                : (Files.exists(parent) ? parent.toRealPath() : location(parent)).resolve(absolute.getFileName());
    }

    /** A real path as findings give it: relative, unless the user gave absolute ones. */
    Path shown(Path real) {
        return absolute ? real : real.equals(workingDirectory) ? Path.of(".") : workingDirectory.relativize(real);
    }

    @Override
    public void close() {
        repositories.values().forEach(GitRepository::close);
    }
}
