package dev.vwip.schema.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.schema.Document;
import dev.vwip.schema.check.SchemaLoader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads the XML files that a file or directory held at a revision, by running {@code git}. */
public final class GitRevision {
    private final String ref;
    private final Path directory;

    private GitRevision(String ref, Path directory) {
        this.ref = ref;
        this.directory = directory;
    }

    /** The contents, by the path that each file would have in the working tree. */
    public static Map<Path, byte[]> files(String ref, Path path) throws IOException {
        if (Files.isDirectory(path)) {
            return new GitRevision(ref, path).contents(".", path);
        }
        Path real = path.toRealPath();
        GitRevision revision = new GitRevision(ref, Objects.requireNonNull(real.getParent()));
        Map<Path, byte[]> found = revision.contents(real.getFileName().toString(), revision.directory);
        return found.isEmpty() ? found : Map.of(path, found.values().iterator().next());
    }

    /** One file, which need not be in the working tree any more. The other path is one that is. */
    public static byte[] file(String ref, Path file, Path near) throws IOException {
        Path start = near.toAbsolutePath().normalize();
        Path directory = Files.isDirectory(start) ? start : Objects.requireNonNull(start.getParent());
        String relative =
                directory.relativize(file.toAbsolutePath().normalize()).toString();
        return new GitRevision(ref, directory)
                .contents(relative, directory).values().stream()
                        .findFirst()
                        .orElseThrow(() -> new NoSuchFileException(file.toString()));
    }

    private Map<Path, byte[]> contents(String pattern, Path shownBelow) throws IOException {
        String tree = text("rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{tree}")
                .strip();
        Map<Path, byte[]> files = new LinkedHashMap<>();
        Process batch = start("cat-file", "--batch");
        try (OutputStream requests = batch.getOutputStream();
                InputStream answers = batch.getInputStream()) {
            for (String entry : text("ls-tree", "-r", "-z", tree, "--", pattern).split("\0", -1)) {
                String[] columns = entry.split("[ \t]", 4);
                if (entry.startsWith("100") && (!pattern.equals(".") || isVisibleXml(columns[3]))) {
                    files.put(SchemaLoader.below(shownBelow, Path.of(columns[3])), blob(columns[2], requests, answers));
                }
            }
        }
        return files;
    }

    private static boolean isVisibleXml(String path) {
        return SchemaLoader.isXml(path) && !path.contains("/.");
    }

    private static byte[] blob(String id, OutputStream requests, InputStream answers) throws IOException {
        requests.write((id + "\n").getBytes(UTF_8));
        requests.flush();
        StringBuilder header = new StringBuilder();
        for (int c = answers.read(); c >= 0 && c != '\n'; c = answers.read()) {
            header.append((char) c);
        }
        if (!header.toString().startsWith(id + " blob ")) {
            throw new IOException("git cannot read the object " + id);
        }
        long size = Long.parseLong(header.substring(header.lastIndexOf(" ") + 1));
        byte[] bytes = answers.readNBytes((int) Math.min(size, Document.MAX_BYTES + 1));
        answers.skipNBytes(size - bytes.length + 1);
        return bytes;
    }

    private String text(String... arguments) throws IOException {
        Process git = start(arguments);
        String out = new String(git.getInputStream().readAllBytes(), UTF_8);
        String complaint = new String(git.getErrorStream().readAllBytes(), UTF_8).strip();
        if (git.onExit().join().exitValue() != 0) {
            String why = git.exitValue() == 1 && arguments[0].equals("rev-parse")
                    ? "no such revision; a shallow clone has to fetch it first"
                    : complaint.lines().findFirst().orElse("git failed");
            throw new IOException("cannot read " + directory + " at '" + ref + "': " + why);
        }
        return out;
    }

    private Process start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("git", "--literal-pathspecs", "-C", directory.toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder git = new ProcessBuilder(command);
        // A hook inherits these, and with them git would take our directory for the top of the working tree.
        git.environment().keySet().removeAll(List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
        git.environment().put("LC_ALL", "C");
        try {
            return git.start();
        } catch (IOException e) {
            throw new IOException("comparing with a revision needs git on the PATH", e);
        }
    }
}
