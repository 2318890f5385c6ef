package dev.vwip.schema.git;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.diagnostic.Diagnostic.Severity;
import dev.vwip.schema.check.SchemaFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Today's documents with their old versions, and what stood in the way of finding those. */
public final class SchemaHistory {
    final List<SchemaFile> documents = new ArrayList<>();
    final Set<String> notes = new LinkedHashSet<>();
    /** The documents that may have an old version which could not be used. */
    final Set<SchemaFile> inDoubt = new HashSet<>();

    private final Map<SchemaFile, Set<SchemaFile>> olds = new HashMap<>();
    private final Map<List<Object>, Diagnostic> findings = new LinkedHashMap<>();

    SchemaHistory() {}

    void add(SchemaFile old, SchemaFile current) {
        olds.computeIfAbsent(current, key -> new LinkedHashSet<>()).add(old);
    }

    /** What holds for many revisions is said of the last alone. */
    void report(Object file, Severity severity, HistoryRule rule, String message) {
        findings.put(
                List.of(file.toString(), severity, rule),
                new Diagnostic(file.toString(), 1, 1, severity, rule.id(), message, ""));
    }

    public List<SchemaFile> documents() {
        return documents;
    }

    /** Those with no errors. Each has the document's own target, unless the document is too broken to tell. */
    public List<SchemaFile> olds(SchemaFile document) {
        return List.copyOf(olds.getOrDefault(document, Set.of()));
    }

    public boolean isNew(SchemaFile document) {
        return !olds.containsKey(document) && !inDoubt.contains(document);
    }

    public List<Diagnostic> findings() {
        return List.copyOf(findings.values());
    }

    /** For people: what a name was taken to mean, and which files have moved. */
    public List<String> notes() {
        return List.copyOf(notes);
    }
}
