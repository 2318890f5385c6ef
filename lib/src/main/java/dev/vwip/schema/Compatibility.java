package dev.vwip.schema;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.diagnostic.Diagnostic.Severity;
import dev.vwip.diagnostic.Report;
import dev.vwip.schema.check.SchemaFile;
import dev.vwip.schema.check.SchemaLoader;
import dev.vwip.schema.git.GitRevision;
import dev.vwip.schema.syntax.SchemaRule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Compares schema files as {@code vwip schema compat} does. {@link Verdict#of} compares the models alone. */
public final class Compatibility {
    private final SortedMap<String, List<Verdict>> verdicts = new TreeMap<>();
    private final List<Diagnostic> found = new ArrayList<>();

    private final Verdict.Direction direction;

    private Compatibility(Verdict.Direction direction) {
        this.direction = direction;
    }

    /** Compares a document with older versions of it. An error in any of them is a finding. */
    public static Compatibility of(List<Document> olds, Document current) {
        return of(olds, current, Verdict.Direction.BOTH);
    }

    /** The same, where only some readers must not break. What breaks only the others is no finding. */
    public static Compatibility of(List<Document> olds, Document current, Verdict.Direction direction) {
        Compatibility result = new Compatibility(direction);
        olds.forEach(old -> result.usable(old.source));
        if (result.usable(current.source) && result.found.isEmpty()) {
            result.compare(olds.stream().map(Document::requireSchema).toList(), current.source);
        }
        return result;
    }

    /**
     * Compares the schemas in files and directories with what they were at git revisions. A schema is followed by its
     * path or, where it has moved, by its {@code id}.
     */
    public static Compatibility against(List<String> refs, List<Path> paths) throws IOException {
        return against(refs, paths, Verdict.Direction.BOTH);
    }

    /** The same, where only some readers must not break. */
    public static Compatibility against(List<String> refs, List<Path> paths, Verdict.Direction direction)
            throws IOException {
        SchemaLoader finder = new SchemaLoader();
        Map<String, SchemaFile> documents = new LinkedHashMap<>();
        for (Path path : paths) {
            finder.read(path).forEach(document -> documents.put(document.file(), document));
        }
        Compatibility result = new Compatibility(direction);
        Map<SchemaFile, List<Schema>> history = new HashMap<>();
        for (String ref : refs) {
            for (SchemaFile old : atRevision(ref, paths)) {
                result.follow(ref, old, documents, history);
            }
        }
        result.compareAll(documents, history, paths);
        return result;
    }

    private static List<SchemaFile> atRevision(String ref, List<Path> paths) throws IOException {
        Map<Path, byte[]> files = new LinkedHashMap<>();
        for (Path path : paths) {
            files.putAll(GitRevision.files(ref, path));
        }
        SchemaLoader finder = new SchemaLoader(file -> GitRevision.file(ref, file, paths.get(0)));
        List<SchemaFile> olds = new ArrayList<>();
        files.forEach((file, xml) -> olds.addAll(finder.unlessForeign(file.toString(), xml)));
        olds.removeIf(old -> old.isInterface() || old.isTypes());
        return olds;
    }

    private void follow(
            String ref, SchemaFile old, Map<String, SchemaFile> documents, Map<SchemaFile, List<Schema>> history) {
        Optional<SchemaFile> successor =
                Optional.ofNullable(documents.get(old.file())).or(() -> sameId(old, documents));
        if (successor.isEmpty() || successor.get().isInterface()) {
            warn(old, "schema-removed", "this schema was there at " + ref + " and is gone");
        } else if (old.schema().isEmpty()) {
            warn(old, "old-invalid", "this schema had errors at " + ref + ", so it is not compared with that");
        } else {
            history.computeIfAbsent(successor.get(), key -> new ArrayList<>())
                    .add(old.schema().orElseThrow());
        }
    }

    private static Optional<SchemaFile> sameId(SchemaFile old, Map<String, SchemaFile> documents) {
        Optional<String> id = old.schema().map(Schema::id).filter(text -> !text.isEmpty());
        return documents.values().stream()
                .filter(document ->
                        id.isPresent() && document.schema().map(Schema::id).equals(id))
                .findFirst();
    }

    private void warn(SchemaFile about, String rule, String message) {
        found.add(new Diagnostic(about.file(), 1, 1, Severity.WARNING, rule, message, ""));
    }

    private void compareAll(
            Map<String, SchemaFile> documents, Map<SchemaFile, List<Schema>> history, List<Path> paths) {
        for (SchemaFile document : documents.values()) {
            if (!document.isInterface() && !document.isTypes() && usable(document)) {
                compare(history.getOrDefault(document, List.of()), document);
            }
        }
        if (documents.isEmpty()) {
            found.add(Validator.noSchema(paths.stream().map(Path::toString).toList()));
        }
    }

    private boolean usable(SchemaFile document) {
        document.diagnostics().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .forEach(found::add);
        if (document.isInterface() || document.isTypes()) {
            String message = "this is " + (document.isTypes() ? "a types document" : "an interface")
                    + "; only an entity's schema has versions to compare";
            found.add(document.findings.diagnostic(0, Severity.ERROR, SchemaRule.INVALID_INTERFACE.id(), message));
        }
        return document.schema().isPresent();
    }

    private void compare(List<Schema> olds, SchemaFile current) {
        List<Verdict> all =
                Verdict.of(olds.stream().distinct().toList(), current.schema().orElseThrow(), direction);
        verdicts.put(current.file(), all);
        for (Verdict verdict : all) {
            for (Change change : verdict.changes()) {
                if (direction.concerns(change)) {
                    Severity severity = verdict.fails(change) ? Severity.ERROR : Severity.WARNING;
                    found.add(current.diagnostic(change, severity, verdict.explain(change)));
                }
            }
        }
    }

    /** For each new file, a verdict against each old version. A file with no old version has none. */
    public SortedMap<String, List<Verdict>> verdicts() {
        return Collections.unmodifiableSortedMap(verdicts);
    }

    /** A break is an error where {@code compatible} claims the old version, and else a warning. */
    public Report report() {
        return new Report(List.copyOf(verdicts.keySet()), found, false);
    }
}
