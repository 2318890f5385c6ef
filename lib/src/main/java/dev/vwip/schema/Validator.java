package dev.vwip.schema;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.diagnostic.Report;
import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.schema.check.InterfaceCheck;
import dev.vwip.schema.check.SchemaFile;
import dev.vwip.schema.check.SchemaFile.Content;
import dev.vwip.schema.check.SchemaLoader;
import dev.vwip.schema.syntax.Lexicon;
import dev.vwip.schema.syntax.SchemaRule;
import dev.vwip.schema.syntax.SchemaXml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Validates schema files as {@code vwip schema validate} does: add files and interfaces, then ask once for the report.
 * An interface's URI is resolved among the documents that were added, and never over a network.
 */
public final class Validator {
    private final SchemaLoader finder = new SchemaLoader();
    /** By absolute path, so that a file that is named twice is read as one. */
    private final Map<String, SchemaFile> documents = new LinkedHashMap<>();

    private final Map<String, SchemaFile> interfacesById = new TreeMap<>();
    private final Map<String, SchemaFile> interfacesByFile = new TreeMap<>();
    private final List<String> paths = new ArrayList<>();
    private boolean foundAny;

    /** Adds a file, or every {@code .xml} file below a directory that is not some other kind of XML. */
    public Validator add(Path fileOrDirectory) throws IOException {
        paths.add(fileOrDirectory.toString());
        for (SchemaFile document : finder.read(fileOrDirectory)) {
            foundAny = true;
            keep(document);
        }
        return this;
    }

    /** Adds a document that is not in a file. */
    public Validator add(String name, byte[] xml) {
        foundAny = true;
        keep(finder.parse(name, xml));
        return this;
    }

    /** Adds the interface documents below a directory, and the documents there that are too broken to tell. */
    public Validator addInterfaces(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            throw Files.exists(directory)
                    ? new NotDirectoryException(directory.toString())
                    : new NoSuchFileException(directory.toString());
        }
        for (SchemaFile document : finder.read(directory)) {
            if (document.isInterface() || document.content == null) {
                keep(document);
            }
        }
        return this;
    }

    private void keep(SchemaFile document) {
        String key = Path.of(document.file()).toAbsolutePath().normalize().toString();
        Content content = document.content;
        if (documents.putIfAbsent(key, document) != null || content == null || !document.isInterface()) {
            return;
        }
        String id = content.header().id();
        SchemaFile earlier = id.isEmpty()
                ? interfacesByFile.putIfAbsent(stem(key), document)
                : interfacesById.putIfAbsent(id, document);
        if (earlier != null) {
            String message = earlier.file() + " already defines the interface " + (id.isEmpty() ? stem(key) : id);
            document.findings.atAttribute(content.root(), "id", SchemaRule.INVALID_INTERFACE, message);
        }
    }

    /** The last segment of a path or a URI, without {@code .xml}. */
    private static String stem(String uri) {
        String last = uri.substring(
                Math.max(uri.lastIndexOf(':'), uri.replace('\\', '/').lastIndexOf('/')) + 1);
        return SchemaLoader.isXml(last) ? last.substring(0, last.length() - 4) : last;
    }

    /** Every finding. Having found no schema file at all is one. */
    public Report report(boolean strict) {
        List<String> files = new ArrayList<>();
        List<Diagnostic> found = new ArrayList<>();
        for (SchemaFile document : documents.values()) {
            if (document.content != null) {
                resolveInterfaces(document, document.content);
            }
            files.add(document.file());
            found.addAll(document.diagnostics());
        }
        if (!foundAny) {
            found.add(SchemaLoader.noSchema(paths));
        }
        return new Report(files, found, strict);
    }

    private void resolveInterfaces(SchemaFile document, Content content) {
        for (Map.Entry<String, SchemaXml.Leaf> declared :
                content.header().declarations().entrySet()) {
            String uri = declared.getKey();
            SchemaFile definition = resolve(uri);
            if (definition == null) {
                document.findings.atText(declared.getValue(), SchemaRule.UNRESOLVED_INTERFACE, unresolved(uri));
            } else if (document.schema().isPresent() && !definition.failed()) {
                Group members = Objects.requireNonNull(definition.content).body();
                new InterfaceCheck(document.findings, content).check(uri, declared.getValue(), members);
            }
        }
    }

    private @Nullable SchemaFile resolve(String uri) {
        SchemaFile byId = interfacesById.get(uri);
        return byId != null ? byId : interfacesByFile.get(stem(uri));
    }

    private String unresolved(String uri) {
        boolean none = interfacesById.isEmpty() && interfacesByFile.isEmpty();
        return "the interface " + Lexicon.quote(uri) + " is not checked, as no document defines it"
                + (none ? "; name its directory with --interfaces" : NearMiss.hint(uri, interfacesById.keySet()));
    }
}
