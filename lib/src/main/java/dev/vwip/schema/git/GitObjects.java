package dev.vwip.schema.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.schema.Document;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;

/** The trees and files of one repository, through one {@code git cat-file}. A tree that revisions share is read once. */
final class GitObjects implements Closeable {
    /** What a tree or the index can hold. */
    enum Kind {
        FILE,
        LINK,
        DIRECTORY,
        SUBMODULE;

        static Kind ofMode(String octal) {
            return switch (octal) {
                case "120000" -> LINK;
                case "40000", "040000" -> DIRECTORY;
                case "160000" -> SUBMODULE;
                default -> FILE;
            };
        }
    }

    /** One name in a tree. A submodule's id is that of a commit in another repository. */
    record Entry(Kind kind, String id, GitObjects objects) {
        /** No more than {@link Document#MAX_BYTES} + 1 of a file's bytes, or a link's target. */
        byte[] bytes() throws IOException {
            return objects.read(id, Document.MAX_BYTES + 1).bytes();
        }
    }

    private record Content(String id, byte[] bytes) {}

    private final GitCommand git;
    private final Process batch;
    private final Map<String, Map<String, Entry>> trees = new HashMap<>();

    GitObjects(GitCommand git) throws IOException {
        this.git = git;
        batch = git.start(ProcessBuilder.Redirect.DISCARD, "cat-file", "--batch");
    }

    /** The entries of a tree, or of a commit's or tag's, by name. */
    Map<String, Entry> tree(String name) throws IOException {
        Map<String, Entry> entries = trees.get(name);
        if (entries == null) {
            entries = new TreeMap<>();
            Content tree = read(name + "^{tree}", Integer.MAX_VALUE);
            // Each entry is a mode, a space, a name, a zero byte and a binary id.
            for (ByteArrayInputStream in = new ByteArrayInputStream(tree.bytes()); in.available() > 0; ) {
                Kind kind = Kind.ofMode(until(' ', in));
                String file = until(0, in);
                entries.put(
                        file,
                        new Entry(
                                kind,
                                HexFormat.of().formatHex(in.readNBytes(tree.id().length() / 2)),
                                this));
            }
            trees.put(name, entries);
        }
        return entries;
    }

    private Content read(String name, int most) throws IOException {
        batch.getOutputStream().write((name + "\n").getBytes(UTF_8));
        batch.getOutputStream().flush();
        InputStream answers = batch.getInputStream();
        String[] header = until('\n', answers).split(" ", -1);
        if (header.length != 3) {
            throw new IOException("git cannot read the object " + name + " in " + git.directory());
        }
        long size = Long.parseLong(header[2]);
        byte[] bytes = answers.readNBytes((int) Math.min(size, most));
        answers.skipNBytes(size - bytes.length + 1);
        return new Content(header[0], bytes);
    }

    private static String until(int end, InputStream in) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (int next = in.read(); next >= 0 && next != end; next = in.read()) {
            text.write(next);
        }
        return text.toString(UTF_8);
    }

    @Override
    public void close() {
        batch.destroy();
    }
}
