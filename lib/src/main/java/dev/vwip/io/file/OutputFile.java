package dev.vwip.io.file;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;

/** A file that appears whole, on {@link #commit}, or not at all. A device or a pipe is written directly. */
public final class OutputFile implements Closeable {
    private final Path target;
    private final Path draft;
    private final OutputStream stream;

    private OutputFile(Path name, Path target, Path draft) throws IOException {
        this.target = target;
        this.draft = draft;
        this.stream =
                new BufferedOutputStream(new NamedOutputStream(name.toString(), Files.newOutputStream(draft)), 1 << 16);
        if (!draft.equals(target)) {
            draft.toFile().deleteOnExit();
        }
    }

    public static OutputFile create(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            throw new FileSystemException(path.toString(), null, "is a directory");
        }
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            return new OutputFile(path, path, path);
        }
        Path target = Files.exists(path) ? path.toRealPath() : path;
        try {
            return new OutputFile(path, target, target.resolveSibling(".vwip-" + UUID.randomUUID() + ".part"));
        } catch (NoSuchFileException e) {
            throw new FileSystemException(path.toString(), null, "its directory does not exist");
        } catch (AccessDeniedException e) {
            throw new AccessDeniedException(path.toString());
        } catch (FileSystemException e) {
            throw new FileSystemException(path.toString(), null, e.getReason());
        }
    }

    /** The buffered stream to write to. */
    public OutputStream stream() {
        return stream;
    }

    /** Where files have Unix permissions, keeps those of the file that is replaced, or else shuts out all but the owner. */
    public void keepPrivate() throws IOException {
        if (!draft.equals(target)
                && draft.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(
                    draft,
                    Files.exists(target)
                            ? Files.getPosixFilePermissions(target)
                            : PosixFilePermissions.fromString("rw-------"));
        }
    }

    public void commit() throws IOException {
        stream.close();
        if (!draft.equals(target)) {
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Discards whatever was not committed. */
    @Override
    public void close() throws IOException {
        try {
            stream.close();
        } finally {
            if (!draft.equals(target)) {
                Files.deleteIfExists(draft);
            }
        }
    }
}
