package dev.vwip.schema.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.schema.check.IncludeSource;
import dev.vwip.schema.check.SchemaLoader;
import dev.vwip.schema.git.GitObjects.Entry;
import dev.vwip.schema.git.GitObjects.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The disk as it would be with one revision checked out, links and submodules included. One thread may use one. */
final class GitRevision implements IncludeSource {
    /** As Linux allows in one path. */
    private static final int MAX_LINKS = 40;

    final GitRepository repository;
    final String name;
    /** The submodules that were asked for and could not be read, with the commit that each lacks. */
    final Map<Path, String> unread = new TreeMap<>();

    /** The files that were listed and have no path here, as in a locale that lacks their letters. */
    final Set<String> unnamed = new TreeSet<>();

    private final Entry root;

    GitRevision(GitRepository repository, String name, String tree) throws IOException {
        this.repository = repository;
        this.name = name;
        root = new Entry(Kind.DIRECTORY, tree, repository.objects());
    }

    /** What a file stood for, or the visible XML files below a directory, each by the path that it would have today. */
    Map<Path, Entry> files(Path path) throws IOException {
        Map<Path, Entry> files = new LinkedHashMap<>();
        Path real = resolve(path);
        Optional<Entry> entry = at(real);
        if (entry.isPresent()) {
            collect(entry.get(), "", real, path, files);
        }
        return files;
    }

    /** The name is relative to both paths, and stays text for as long as it can, since a locale may not spell it. */
    private void collect(Entry entry, String name, Path real, Path shown, Map<Path, Entry> files) throws IOException {
        try {
            if (entry.kind() == Kind.FILE || entry.kind() == Kind.LINK) {
                Optional<Entry> file = entry.kind() == Kind.FILE ? Optional.of(entry) : file(real.resolve(name));
                file.ifPresent(
                        found -> files.put(name.isEmpty() ? shown : SchemaLoader.below(shown, Path.of(name)), found));
                return;
            }
            for (Map.Entry<String, Entry> child :
                    children(entry, () -> real.resolve(name)).entrySet()) {
                Kind kind = child.getValue().kind();
                if ((kind == Kind.FILE || kind == Kind.LINK)
                        ? SchemaLoader.isXml(child.getKey())
                        : !child.getKey().startsWith(".")) {
                    collect(
                            child.getValue(),
                            name.isEmpty() ? child.getKey() : name + "/" + child.getKey(),
                            real,
                            shown,
                            files);
                }
            }
        } catch (InvalidPathException e) {
            unnamed.add(shown + "/" + name);
        }
    }

    Optional<Entry> file(Path path) throws IOException {
        return at(resolve(path)).filter(entry -> entry.kind() == Kind.FILE);
    }

    /** The commit of the submodule that was at a real path. */
    Optional<String> submodule(Path path) throws IOException {
        return at(path).filter(entry -> entry.kind() == Kind.SUBMODULE).map(Entry::id);
    }

    /** A file outside the repository is read as it is today. A failure of git is unchecked: it is no fault of a schema. */
    @Override
    public byte[] read(Path file) throws IOException {
        try {
            Optional<Entry> entry = file(file);
            if (entry.isPresent()) {
                return entry.get().bytes();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (Files.exists(file) && !repository.holds(file.toRealPath())) {
            return DISK.read(file);
        }
        throw new NoSuchFileException(file.toString());
    }

    /** Follows the links of the revision or, if they lead nowhere, those of today. That also mends a name's case. */
    private Path resolve(Path path) throws IOException {
        Deque<Path> names = new ArrayDeque<>();
        Path real = push(path.toAbsolutePath(), path, names);
        int links = 0;
        while (!names.isEmpty() && links < MAX_LINKS) {
            real = real.resolve(names.pop()).normalize();
            Optional<Path> target = link(real);
            if (target.isPresent()) {
                real = push(target.get(), real.resolveSibling(""), names);
                links++;
            }
        }
        return at(real).isEmpty() && Files.exists(path) ? path.toRealPath() : real;
    }

    /** Puts a path's names first among those still to follow, and returns the directory that they start from. */
    private static Path push(Path path, Path ifRelative, Deque<Path> names) {
        for (int i = path.getNameCount() - 1; i >= 0; i--) {
            names.push(path.getName(i));
        }
        return path.getRoot() == null ? ifRelative : path.getRoot();
    }

    private Optional<Path> link(Path path) throws IOException {
        if (!path.startsWith(repository.top)) {
            return Files.isSymbolicLink(path) ? Optional.of(Files.readSymbolicLink(path)) : Optional.empty();
        }
        Optional<Entry> link = at(path).filter(entry -> entry.kind() == Kind.LINK);
        return link.isPresent() ? Optional.of(Path.of(new String(link.get().bytes(), UTF_8))) : Optional.empty();
    }

    private Optional<Entry> at(Path real) throws IOException {
        Path parent = real.getParent();
        if (real.equals(repository.top)) {
            return Optional.of(root);
        }
        Optional<Entry> directory = parent == null ? Optional.empty() : at(parent);
        return parent == null || directory.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(children(directory.get(), () -> parent)
                        .get(real.getFileName().toString()));
    }

    private Map<String, Entry> children(Entry entry, Supplier<Path> real) throws IOException {
        if (entry.kind() == Kind.SUBMODULE) {
            Optional<GitObjects> holder = repository.holderOf(entry.id(), real.get());
            if (holder.isPresent()) {
                return holder.get().tree(entry.id());
            }
            unread.put(real.get(), entry.id());
        }
        return entry.kind() == Kind.DIRECTORY ? entry.objects().tree(entry.id()) : Map.of();
    }
}
