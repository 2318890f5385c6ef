package dev.vwip.schema.check;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.schema.Document;
import dev.vwip.schema.syntax.FileFindings;
import dev.vwip.schema.syntax.GrammarFilter;
import dev.vwip.schema.syntax.SchemaRule;
import dev.vwip.schema.syntax.SchemaXml;
import dev.vwip.schema.syntax.XmlBinder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the documents that paths stand for. A directory stands for the schema files below it. */
public final class SchemaLoader {
    /** With fewer, a thread costs more to start than it saves. */
    private static final int FILES_PER_THREAD = 100;

    private final XmlBinder binder = new XmlBinder();
    private final IncludeSource source;
    private final IncludeResolver includes;
    private @Nullable DefaultEncoder defaults;

    /** Reads included files from disk. */
    public SchemaLoader() {
        this(IncludeSource.DISK);
    }

    public SchemaLoader(IncludeSource source) {
        this.source = source;
        includes = new IncludeResolver(source);
    }

    public List<SchemaFile> read(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return List.of(parse(path.toString(), Document.bytes(path)));
        }
        List<Path> files = xmlFiles(path);
        int threads = Math.min(Runtime.getRuntime().availableProcessors(), files.size() / FILES_PER_THREAD);
        try {
            return threads > 1 ? inParallel(files, threads) : readAll(files);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private List<SchemaFile> inParallel(List<Path> files, int threads) {
        return IntStream.range(0, threads)
                .parallel()
                .mapToObj(i -> files.subList(files.size() * i / threads, files.size() * (i + 1) / threads))
                .flatMap(share -> new SchemaLoader(source).readAll(share).stream())
                .toList();
    }

    private List<SchemaFile> readAll(List<Path> files) {
        List<SchemaFile> documents = new ArrayList<>();
        for (Path file : files) {
            try {
                documents.addAll(unlessForeign(file.toString(), Document.bytes(file)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return documents;
    }

    public SchemaFile parse(String file, byte[] xml) {
        includes.startDocument();
        return check(FileFindings.decode(file, xml));
    }

    private SchemaFile check(FileFindings findings) {
        SchemaXml.Root root = findings.failed() ? null : binder.bind(findings);
        return root == null
                ? new SchemaFile(findings, null)
                : new SchemaFile(
                        findings, root, include -> includes.resolve(include, findings, this::check), this::defaults);
    }

    private DefaultEncoder defaults() {
        if (defaults == null) {
            defaults = ServiceLoader.load(DefaultEncoder.class, DefaultEncoder.class.getClassLoader())
                    .findFirst()
                    .orElseThrow();
        }
        return defaults;
    }

    /** Nothing where the XML is plainly something else, such as a pom. An empty or misspelt file is not. */
    public List<SchemaFile> unlessForeign(String file, byte[] xml) {
        FileFindings findings = FileFindings.decode(file, xml);
        includes.startDocument();
        return isOurs(findings) ? List.of(check(findings)) : List.of();
    }

    private static boolean isOurs(FileFindings file) {
        String root = file.source.rootName();
        return root.equals(GrammarFilter.ROOT)
                || root.isEmpty()
                || root.indexOf(0) >= 0
                || NearMiss.closest(root, List.of(GrammarFilter.ROOT)).isPresent();
    }

    /** The files that {@link #read} would give documents for. */
    public static List<Path> schemaFiles(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        List<Path> files = new ArrayList<>();
        for (Path file : xmlFiles(path)) {
            if (isOurs(FileFindings.decode(file.toString(), Document.bytes(file)))) {
                files.add(file);
            }
        }
        return files;
    }

    /** The finding for paths that stand for no document at all. */
    public static Diagnostic noSchema(List<String> paths) {
        String message = "found no .xml file with a <vwipschema> in " + String.join(", ", paths);
        return new Diagnostic(
                paths.isEmpty() ? "." : paths.get(0),
                1,
                1,
                SchemaRule.NO_SCHEMA.severity,
                SchemaRule.NO_SCHEMA.id(),
                message,
                "");
    }

    public static boolean isXml(String name) {
        return !name.startsWith(".") && name.regionMatches(true, name.length() - 4, ".xml", 0, 4);
    }

    /** Hidden files and directories are left out, and links to directories below the first are not followed. */
    private static List<Path> xmlFiles(Path directory) throws IOException {
        Path start = directory.resolve(".");
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(start, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path below, BasicFileAttributes attributes) {
                boolean hidden =
                        !below.equals(start) && below.getFileName().toString().startsWith(".");
                return hidden ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (isXml(file.getFileName().toString()) && (attributes.isRegularFile() || Files.isRegularFile(file))) {
                    files.add(below(directory, file.subpath(start.getNameCount(), file.getNameCount())));
                }
                return FileVisitResult.CONTINUE;
            }
        });
        Collections.sort(files);
        return files;
    }

    /** Joins paths without a leading {@code ./}, which annotations in CI do not match. */
    public static Path below(Path directory, Path relative) {
        Path joined = directory.resolve(relative);
        return joined.startsWith(".") ? joined.subpath(1, joined.getNameCount()) : joined;
    }
}
