package dev.vwip.asset;

import dev.vwip.asset.hash.ContentHash;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The regular files below one directory, found by content hash or by relative name. Files may come, go and change while
 * it is open. Hidden files, and links that lead outside the directory, are never found.
 *
 * <p>It is safe for many threads. A look-up reads the disk, so keep it off an event loop.
 */
public final class AssetStore {
    /** FAT's clock is the coarsest: two writes this close together can leave the same time stamp. */
    private static final Duration TIME_STAMP_GRAIN = Duration.ofSeconds(2);

    private final Path root;
    private final Map<Path, Hashed> byFile = new ConcurrentHashMap<>();
    private final Map<String, Path> byHash = new ConcurrentHashMap<>();

    private record Hashed(Asset asset, Map<String, Object> stamp) {}

    private AssetStore(Path root) {
        this.root = root;
    }

    /** Opens a directory. Files are hashed when they are first needed. */
    public static AssetStore open(Path dir) throws IOException {
        Path root = dir.toRealPath();
        if (!Files.isDirectory(root)) {
            throw new FileSystemException(dir.toString(), null, "is not a directory");
        }
        return new AssetStore(root);
    }

    /**
     * Finds a file that can be read.
     *
     * @param hashOrName {@code HEX}, {@code sha256:HEX}, or a name such as {@code props/crate.blat.bz2}, with no
     *     percent-encoding left in it
     */
    public Optional<Asset> find(String hashOrName) {
        Optional<String> hash = ContentHash.parse(hashOrName);
        if (hash.isPresent()) {
            return known(hash.get()).or(() -> search(hash.get()));
        }
        try {
            return isName(hashOrName) ? current(root.resolve(hashOrName)) : Optional.empty();
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** Whether a store could hold this name: parts between slashes, none of them empty or starting with a dot. */
    public static boolean isName(String name) {
        return !name.isEmpty()
                && !name.endsWith("/")
                && !("/" + name).contains("//")
                && !("/" + name).contains("/.")
                && name.chars().noneMatch(c -> c == '\\' || c == ':' || Character.isISOControl(c));
    }

    private Optional<Asset> known(String hash) {
        return Optional.ofNullable(byHash.get(hash))
                .flatMap(this::current)
                .filter(asset -> asset.sha256().equals(hash));
    }

    private synchronized Optional<Asset> search(String hash) {
        Set<Path> files = list();
        byFile.keySet().retainAll(files);
        byHash.values().removeIf(file -> !files.contains(file));
        for (Path file : files) {
            Optional<Asset> asset = current(file).filter(found -> found.sha256().equals(hash));
            if (asset.isPresent()) {
                byHash.put(hash, file);
                return asset;
            }
        }
        return Optional.empty();
    }

    /** Links are not followed: what one leads to is either listed under its own name or not ours to give. */
    private Set<Path> list() {
        Set<Path> files = new HashSet<>();
        try {
            Files.walkFileTree(root, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                    return isVisible(directory) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (attributes.isRegularFile()) {
                        files.add(file);
                    }
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException directoryWentAway) {
            return files;
        }
        return files;
    }

    private boolean isVisible(Path real) {
        if (!real.startsWith(root)) {
            return false;
        }
        for (Path part : root.relativize(real)) {
            if (part.toString().startsWith(".")) {
                return false;
            }
        }
        return true;
    }

    private Optional<Asset> current(Path path) {
        try {
            Path real = path.toRealPath();
            return isVisible(real) && Files.isRegularFile(real) ? Optional.of(hashed(real)) : Optional.empty();
        } catch (IOException absentOrUnreadable) {
            return Optional.empty();
        }
    }

    private Asset hashed(Path file) throws IOException {
        Map<String, Object> stamp = stamp(file);
        Hashed before = byFile.get(file);
        if (before != null && before.stamp().equals(stamp)) {
            return before.asset();
        }
        Duration age = Duration.between(Files.getLastModifiedTime(file).toInstant(), Instant.now());
        Asset asset = new Asset(ContentHash.of(file), Files.size(file), file);
        if (age.abs().compareTo(TIME_STAMP_GRAIN) > 0) {
            byFile.put(file, new Hashed(asset, stamp));
        }
        byHash.put(asset.sha256(), file);
        return asset;
    }

    /** The change time, where there is one, also catches a copy that preserves the modification time. */
    private static Map<String, Object> stamp(Path file) throws IOException {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        return Files.readAttributes(file, (unix ? "unix:ctime," : "") + "size,lastModifiedTime,fileKey");
    }
}
