package dev.vwip.store;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The right to write to a data folder. The system takes it back when the process ends, however that happens. */
final class FolderLock implements Closeable {
    static final String FILE = "lock";

    /** Closing any channel to a file drops the whole process's lock on it, so a second one must never be opened. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final FileChannel channel;

    private FolderLock(Path folder, FileChannel channel) {
        this.folder = folder;
        this.channel = channel;
    }

    /** Makes the folder if it is missing. */
    static FolderLock take(Path folder) throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new NotDirectoryException(folder.toString());
        }
        if (!Files.exists(folder)) {
            create(folder.toAbsolutePath());
        }
        Path real = folder.toRealPath();
        if (!HELD.add(real)) {
            throw inUse(folder);
        }
        FileChannel channel = null;
        try {
            channel = FileChannel.open(folder.resolve(FILE), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                throw inUse(folder);
            }
            return new FolderLock(real, channel);
        } catch (IOException e) {
            FileChannel opened = channel;
            try (opened) {
                throw e;
            } finally {
                HELD.remove(real);
            }
        }
    }

    /** SQLite flushes the entries in the folder, but not the folder's own entry in its parent. */
    private static void create(Path folder) throws IOException {
        Files.createDirectories(folder);
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel parent = FileChannel.open(requireNonNull(folder.getParent()))) {
                parent.force(true);
            }
        }
    }

    private static IOException inUse(Path folder) {
        return new FileSystemException(folder.toString(), null, "is in use by another bubble");
    }

    @Override
    public void close() throws IOException {
        if (channel.isOpen()) {
            channel.close();
            HELD.remove(folder);
        }
    }
}
