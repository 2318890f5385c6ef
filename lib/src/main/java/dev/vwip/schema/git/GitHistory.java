package dev.vwip.schema.git;

import dev.vwip.diagnostic.Diagnostic.Severity;
import dev.vwip.schema.Document;
import dev.vwip.schema.check.SchemaFile;
import dev.vwip.schema.git.GitObjects.Entry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the history of the schema files in some paths: finds the revisions that are meant, and goes through each. */
public final class GitHistory {
    private record Meaning(GitRepository repository, String ref) {}

    private final List<String> refs;
    private final Set<Path> given;
    private final WorkingFiles today;
    private final SchemaHistory history = new SchemaHistory();
    private final Map<Meaning, List<GitRevision>> meanings = new HashMap<>();

    private GitHistory(List<String> refs, List<Path> paths, WorkingFiles today) {
        this.refs = refs;
        this.given = Set.copyOf(paths);
        this.today = today;
    }

    /**
     * Reads the old versions.
     *
     * @param refs revisions, or patterns of tags
     * @throws IOException where a path is in no repository, or a ref stands for nothing there
     */
    public static SchemaHistory read(List<String> refs, List<Path> paths) throws IOException {
        try (WorkingFiles today = new WorkingFiles(paths)) {
            return new GitHistory(refs, paths, today).read();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private SchemaHistory read() throws IOException {
        Map<GitRepository, Set<Path>> changed = new LinkedHashMap<>();
        for (GitRevision revision : rootsByRevision().keySet()) {
            for (Path file : changedTypes(revision)) {
                changed.computeIfAbsent(revision.repository, key -> new HashSet<>())
                        .add(file);
            }
        }
        for (Map.Entry<GitRepository, Set<Path>> types : changed.entrySet()) {
            today.addIncluders(types.getKey(), types.getValue());
        }
        OldDocuments olds = new OldDocuments();
        for (Map.Entry<GitRevision, List<Path>> scope : rootsByRevision().entrySet()) {
            new RevisionMatch(scope.getKey(), scope.getValue(), today, olds, history).run();
        }
        history.documents.addAll(today.documents.values());
        return history;
    }

    /** A change in one of these is a change in each schema that includes it, wherever that lies. */
    private List<Path> changedTypes(GitRevision revision) throws IOException {
        List<Path> changed = new ArrayList<>();
        for (SchemaFile document : today.documents.values()) {
            Path file = Path.of(document.file());
            if (document.isTypes() && revision.repository.holds(file.toRealPath())) {
                Optional<Entry> old = revision.file(file);
                if (old.isEmpty() || !Arrays.equals(old.get().bytes(), Document.bytes(file))) {
                    changed.add(file.toRealPath());
                }
            }
        }
        return changed;
    }

    private Map<GitRevision, List<Path>> rootsByRevision() throws IOException {
        Map<GitRevision, List<Path>> roots = new LinkedHashMap<>();
        for (String ref : refs) {
            for (Path root : today.roots) {
                for (GitRevision revision : revisions(ref, root)) {
                    roots.computeIfAbsent(revision, key -> new ArrayList<>()).add(root);
                }
            }
        }
        return roots;
    }

    private List<GitRevision> revisions(String ref, Path root) throws IOException {
        List<GitRepository> around = today.repositories(root);
        for (GitRepository repository : around) {
            List<GitRevision> revisions = revisions(new Meaning(repository, ref));
            if (!revisions.isEmpty()) {
                return revisions;
            }
        }
        String why = around.isEmpty()
                ? "it is not in a git repository"
                : around.get(0).refs.whyNot(ref);
        if (given.contains(root)) {
            throw new IOException("cannot read " + root + " at '" + ref + "': " + why);
        }
        String message = "this lies outside the repository, and cannot be read at '" + ref + "': " + why;
        history.report(root, Severity.WARNING, HistoryRule.NOT_COMPARED, message);
        today.documents.values().stream()
                .filter(document -> Path.of(document.file()).startsWith(root))
                .forEach(history.inDoubt::add);
        return List.of();
    }

    private List<GitRevision> revisions(Meaning meaning) throws IOException {
        List<GitRevision> revisions = meanings.get(meaning);
        if (revisions == null) {
            revisions = new ArrayList<>();
            Map<String, String> names = meaning.repository().refs.resolve(meaning.ref());
            for (Map.Entry<String, String> name : names.entrySet()) {
                revisions.add(new GitRevision(meaning.repository(), name.getKey(), name.getValue()));
            }
            if (!names.isEmpty() && !names.keySet().equals(Set.of(meaning.ref()))) {
                explain(meaning, names.keySet());
            }
            meanings.put(meaning, revisions);
        }
        return revisions;
    }

    private void explain(Meaning meaning, Set<String> names) throws IOException {
        history.notes.add("'" + meaning.ref() + "' stands for " + String.join(", ", names));
        if (GitRefs.isPattern(meaning.ref()) && meaning.repository().refs.isShallow()) {
            String message = "a shallow clone may lack tags that match '" + meaning.ref()
                    + "'; run git fetch --unshallow --tags";
            history.report(today.shown(meaning.repository().top), Severity.WARNING, HistoryRule.NOT_COMPARED, message);
        }
    }
}
