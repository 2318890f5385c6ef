package dev.vwip.generate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.vwip.generate.outline.Backend;
import dev.vwip.generate.outline.Outline;
import dev.vwip.generate.outline.Outliner;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.InputFile;
import dev.vwip.io.file.OutputFile;
import dev.vwip.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The source files for some schemas in one language. The same schemas always give the same text. */
public final class GeneratedSources {
    /** By path below the output folder. */
    private final SortedMap<String, String> texts = new TreeMap<>();

    private final TargetLanguage language;

    /**
     * @param schemas by the file that each came from, which names its type
     * @param packageName the package or namespace, or empty
     */
    public GeneratedSources(Map<Path, Table> schemas, TargetLanguage language, String packageName) throws IOException {
        this.language = language;
        Set<String> entities = schemas.keySet().stream()
                .map(file -> Outliner.entityName(file.getFileName().toString()))
                .collect(toSet());
        Backend backend = language.backend(packageName, entities);
        texts.putAll(backend.runtime());
        // Windows and macOS take two names that differ in case for one file.
        Map<String, String> origins = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        texts.keySet().forEach(path -> origins.put(path, "the runtime"));
        new TreeMap<>(schemas).forEach((file, table) -> {
            Outline outline = Outliner.outline(file.getFileName().toString(), table, backend.naming());
            String path = backend.path(outline);
            String earlier = origins.put(path, file.toString());
            if (earlier != null) {
                throw new BadInputException(
                        earlier + " and " + file + " would both be written to " + path + "; rename one");
            }
            texts.put(path, backend.source(outline));
        });
    }

    /** The files that a folder lacks, or has with other text. A byte order mark or CRLF makes no difference. */
    public List<Path> stale(Path folder) throws IOException {
        List<Path> stale = new ArrayList<>();
        for (Map.Entry<String, String> source : texts.entrySet()) {
            Path file = folder.resolve(source.getKey());
            String text = source.getValue();
            if (!Files.exists(file) || !head(file, 4 * text.length() + 4).equals(text)) {
                stale.add(file);
            }
        }
        return stale;
    }

    /** Writes the files that are stale. Where one was not generated, nothing is written. */
    public void write(Path folder) throws IOException {
        List<Path> stale = stale(folder);
        for (Path file : stale) {
            if (Files.exists(file) && Files.size(file) > 0 && !isGenerated(file)) {
                throw new BadInputException(
                        file + " is there and was not generated; move it, or choose another folder");
            }
        }
        for (Map.Entry<String, String> source : texts.entrySet()) {
            Path file = folder.resolve(source.getKey());
            if (stale.contains(file)) {
                Files.createDirectories(file.toAbsolutePath().getParent());
                try (OutputFile output = OutputFile.create(file)) {
                    output.stream().write(source.getValue().getBytes(UTF_8));
                    output.commit();
                }
            }
        }
    }

    /** The generated files of this language that lie beside these ones, and belong to none of these schemas. */
    public List<Path> leftOver(Path folder) throws IOException {
        Path beside = folder.resolve(texts.firstKey()).resolveSibling(".").normalize();
        if (!Files.isDirectory(beside)) {
            return List.of();
        }
        Set<Path> own =
                texts.keySet().stream().map(path -> Path.of(path).getFileName()).collect(toSet());
        List<Path> leftOver = new ArrayList<>();
        try (Stream<Path> files = Files.list(beside)) {
            for (Path file : files.sorted().toList()) {
                boolean candidate = file.toString().endsWith(language.extension) && !own.contains(file.getFileName());
                if (candidate && Files.isRegularFile(file) && isGenerated(file)) {
                    leftOver.add(file);
                }
            }
        }
        return leftOver;
    }

    private static boolean isGenerated(Path file) throws IOException {
        return head(file, 4096).contains(Backend.MARK);
    }

    private static String head(Path file, int bytes) throws IOException {
        return new String(InputFile.head(file, bytes), UTF_8)
                .replaceFirst("^\ufeff", "")
                .replace("\r\n", "\n");
    }
}
