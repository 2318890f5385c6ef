package dev.vwip.schema;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.diagnostic.Diagnostic.Severity;
import dev.vwip.diagnostic.Report;
import dev.vwip.schema.check.SchemaFile;
import dev.vwip.schema.check.SchemaLoader;
import dev.vwip.schema.compat.SharedComparison;
import dev.vwip.schema.git.GitHistory;
import dev.vwip.schema.git.SchemaHistory;
import dev.vwip.schema.syntax.SchemaRule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Compares schema files as {@code vwip schema compat} does. {@link Verdict#of} compares the models alone. */
public final class Compatibility {
    private final SortedMap<String, List<Verdict>> verdicts = new TreeMap<>();
    /** For each file that was compared, of any target, its verdicts in words. */
    private final SortedMap<String, Set<String>> outcomes = new TreeMap<>();

    private final List<String> notes = new ArrayList<>();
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
        List<SchemaFile> sources = olds.stream().map(old -> old.source).toList();
        result.reportErrors(current.source);
        sources.forEach(result::reportErrors);
        if (result.found.isEmpty()) {
            sources.forEach(old -> result.requireOneTarget(old, current.source));
        }
        if (result.found.isEmpty()) {
            result.compare(sources, current.source, Set.of());
        }
        return result;
    }

    /**
     * Compares the schemas, interfaces and types documents in files and directories with what they were at git
     * revisions. A document that has moved is followed by its {@code id} or by its content.
     *
     * @param refs revisions, or patterns of tags such as {@code v*}
     */
    public static Compatibility against(List<String> refs, List<Path> paths) throws IOException {
        return against(refs, paths, Verdict.Direction.BOTH);
    }

    /** The same, where only some readers must not break. */
    public static Compatibility against(List<String> refs, List<Path> paths, Verdict.Direction direction)
            throws IOException {
        SchemaHistory history = GitHistory.read(refs, paths);
        Compatibility result = new Compatibility(direction);
        result.notes.addAll(history.notes());
        result.found.addAll(history.findings());
        Map<Path, Set<String>> inUse = structsInUse(history);
        for (SchemaFile document : history.documents()) {
            List<SchemaFile> olds = history.olds(document);
            if (!document.failed()) {
                boolean ownClaim = !document.isTypes() || document.hasVersion();
                result.compare(olds, document, ownClaim ? Set.of() : inUse.getOrDefault(realPath(document), Set.of()));
                if (olds.isEmpty()) {
                    result.outcomes.put(
                            document.file(),
                            Set.of(history.isNew(document) ? "new, with nothing to compare" : "not compared"));
                }
            } else if (!document.isInterface() || !olds.isEmpty()) {
                result.reportErrors(document);
            }
        }
        if (history.documents().isEmpty()) {
            result.found.add(
                    SchemaLoader.noSchema(paths.stream().map(Path::toString).toList()));
        }
        return result;
    }

    /** For each included file, the structs on which a schema that includes it has a verdict. */
    private static Map<Path, Set<String>> structsInUse(SchemaHistory history) throws IOException {
        Map<Path, Set<String>> inUse = new HashMap<>();
        for (SchemaFile document : history.documents()) {
            for (SchemaFile included : document.included()) {
                Set<String> names = inUse.computeIfAbsent(realPath(included), file -> new HashSet<>());
                schemas(history.olds(document))
                        .forEach(old -> old.structs().forEach(struct -> names.add(struct.name())));
            }
        }
        return inUse;
    }

    private static Path realPath(SchemaFile document) throws IOException {
        return Path.of(document.file()).toRealPath();
    }

    private static List<Schema> schemas(List<SchemaFile> documents) {
        return documents.stream()
                .flatMap(document -> document.schema().stream())
                .distinct()
                .toList();
    }

    private void reportErrors(SchemaFile document) {
        document.diagnostics().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .forEach(found::add);
    }

    private void requireOneTarget(SchemaFile old, SchemaFile current) {
        if (!old.noun().equals(current.noun())) {
            SchemaFile shared = current.schema().isPresent() ? old : current;
            SchemaFile other = current.schema().isPresent() ? current : old;
            String message = "this " + shared.noun() + " is no version of the " + other.noun() + " " + other.file();
            found.add(shared.findings.diagnostic(0, Severity.ERROR, SchemaRule.INVALID_INTERFACE.id(), message));
        }
    }

    private void compare(List<SchemaFile> olds, SchemaFile current, Set<String> judgedElsewhere) {
        if (current.schema().isPresent()) {
            List<Verdict> all = Verdict.of(schemas(olds), current.schema().orElseThrow(), direction);
            verdicts.put(current.file(), all);
            all.forEach(verdict -> add(current, verdict, true, verdict.toString()));
        } else {
            for (SchemaFile old : olds) {
                Verdict verdict = SharedComparison.of(old, current, olds, judgedElsewhere, direction);
                boolean versioned = old.hasVersion() && current.hasVersion();
                add(current, verdict, versioned, outcome(old, judgedElsewhere, verdict.describe(versioned)));
            }
        }
    }

    /** A verdict that leaves structs out must not read as a pass for them. */
    private static String outcome(SchemaFile old, Set<String> judgedElsewhere, String verdict) {
        List<String> names = old.structs().stream().map(Type.Struct::name).toList();
        if (Collections.disjoint(names, judgedElsewhere)) {
            return verdict;
        }
        return judgedElsewhere.containsAll(names)
                ? "compared as part of the schemas that include it"
                : "in the structs that no schema here uses, " + verdict;
    }

    private void add(SchemaFile current, Verdict verdict, boolean versioned, String outcome) {
        outcomes.computeIfAbsent(current.file(), file -> new LinkedHashSet<>()).add(outcome);
        for (Change change : verdict.changes()) {
            // A table holds no reservations, so it cannot be said to lack one.
            boolean moot = change.kind() == Change.Kind.NOT_RESERVED && current.content == null;
            if (direction.concerns(change) && !moot) {
                Severity severity = verdict.fails(change) ? Severity.ERROR : Severity.WARNING;
                found.add(current.diagnostic(change, severity, verdict.explain(change, versioned)));
            }
        }
    }

    /** For each entity's schema, a verdict against each old version. A file with no old version has none. */
    public SortedMap<String, List<Verdict>> verdicts() {
        return Collections.unmodifiableSortedMap(verdicts);
    }

    /** Lines for people: what was compared with what, and then the verdicts on each file. They are not escaped. */
    public List<String> summary() {
        List<String> lines = new ArrayList<>(notes);
        outcomes.forEach((file, texts) -> texts.forEach(text -> lines.add(file + ": " + text)));
        return lines;
    }

    /** A break is an error where {@code compatible} claims the old version, and else a warning. */
    public Report report() {
        return report(false);
    }

    /** The same, where a warning may fail the run too. */
    public Report report(boolean strict) {
        return new Report(List.copyOf(outcomes.keySet()), found, strict);
    }
}
