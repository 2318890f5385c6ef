package dev.vwip.schema.git;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.diagnostic.Diagnostic.Severity;
import dev.vwip.schema.check.SchemaFile;
import dev.vwip.schema.check.SchemaLoader;
import dev.vwip.schema.compat.FilePairing;
import dev.vwip.schema.git.GitObjects.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Adds one revision to a history: matches its documents with today's, and reports whatever it cannot see. */
final class RevisionMatch {
    private final GitRevision revision;
    private final GitRepository repository;
    private final List<Path> roots;
    private final WorkingFiles today;
    private final OldDocuments parser;
    private final SchemaHistory history;
    private final SchemaLoader loader;

    /** Each with its location. */
    private final Map<SchemaFile, Path> olds = new LinkedHashMap<>();
    /** The location and the id of each file that has been read. */
    private final Set<List<Object>> seen = new HashSet<>();
    /** Today's documents that cannot be compared with this revision, for a reason that has been reported. */
    private final Set<SchemaFile> blocked = new HashSet<>();

    RevisionMatch(
            GitRevision revision, List<Path> roots, WorkingFiles today, OldDocuments parser, SchemaHistory history) {
        this.revision = revision;
        this.repository = revision.repository;
        this.roots = roots;
        this.today = today;
        this.parser = parser;
        this.history = history;
        loader = new SchemaLoader(revision);
    }

    void run() throws IOException {
        for (Path root : roots) {
            read(revision.files(root));
        }
        for (String file : revision.unnamed) {
            String message =
                    "this system cannot name this file; if the name is sound, use a UTF-8 locale, such as LC_ALL=C.UTF-8";
            history.report(file, Severity.WARNING, HistoryRule.NOT_COMPARED, message);
        }
        boolean arrived = readUnlisted();
        Set<SchemaFile> withinRoots = Set.copyOf(olds.keySet());
        Set<Path> unreadWithinRoots = Set.copyOf(revision.unread.keySet());
        if (arrived) {
            readDeparted();
            revision.unread.keySet().removeIf(path -> !unreadWithinRoots.contains(path) && Files.exists(path));
        }
        checkSubmodules();
        checkIncludes();
        for (SchemaFile old : withinRoots) {
            Path location = olds.get(old);
            if (location != null && repository.index.leftOut.contains(location)) {
                notCompared(
                        location,
                        false,
                        "this file is outside the sparse checkout; add it with git sparse-checkout add");
            }
        }
        olds.values().removeIf(repository.index::isNotCheckedOut);

        FilePairing pairing = new FilePairing(olds, today.documents, this::mayHaveMoved);
        pairing.pairs().forEach(pair -> add(pair.old(), pair.current()));
        pairing.gone().stream().filter(withinRoots::contains).forEach(this::reportGone);
    }

    private void read(Map<Path, Entry> files) throws IOException {
        for (Map.Entry<Path, Entry> file : files.entrySet()) {
            Path location = WorkingFiles.location(file.getKey());
            if (seen.add(List.of(location, file.getValue().id()))) {
                parser.parse(file.getKey(), file.getValue(), loader).ifPresent(old -> olds.put(old, location));
            }
        }
    }

    /** Looks behind the links that a listing does not follow. Returns whether some document is at a path that had none. */
    private boolean readUnlisted() throws IOException {
        boolean arrived = false;
        Set<Path> known = Set.copyOf(olds.values());
        for (Map.Entry<Path, SchemaFile> document : today.documents.entrySet()) {
            if (!known.contains(document.getKey()) && repository.holds(document.getKey())) {
                Map<Path, Entry> old =
                        revision.files(Path.of(document.getValue().file()));
                read(old);
                arrived |= old.isEmpty();
            }
        }
        return arrived;
    }

    /** A file may have come from anywhere in the repository. */
    private void readDeparted() throws IOException {
        Map<Path, Entry> files = revision.files(today.shown(repository.top));
        files.keySet().removeIf(Files::exists);
        read(files);
    }

    private boolean mayHaveMoved(Path location) throws IOException {
        return repository.holds(location) && !repository.ignores(location);
    }

    private void checkSubmodules() throws IOException {
        for (Map.Entry<Path, String> recorded : repository.index.submodules.entrySet()) {
            Path path = recorded.getKey();
            boolean checkedOut = GitIndex.isCheckout(path);
            if (checkedOut ? dependents(path).isEmpty() : !isBelowARoot(path)) {
                continue;
            }
            boolean changed = revision.submodule(path)
                    .filter(commit -> !commit.equals(recorded.getValue()))
                    .isPresent();
            if (!checkedOut) {
                revision.unread.remove(path);
                notCompared(
                        path,
                        changed,
                        "this submodule " + (changed ? "has changed since " + revision.name + " and " : "")
                                + "is not checked out; run git submodule update --init --recursive, or give paths that leave it out");
            } else if (changed && !GitRepository.hasReached(path, recorded.getValue())) {
                notCompared(
                        path,
                        true,
                        "this submodule's checkout lacks the commit that is recorded for it; run git submodule update, or git add it");
            }
        }
        for (Map.Entry<Path, String> unread : revision.unread.entrySet()) {
            List<SchemaFile> dependents = dependents(unread.getKey());
            blocked.addAll(dependents);
            notCompared(
                    unread.getKey(),
                    !dependents.isEmpty(),
                    "at " + revision.name + " this submodule had the commit " + unread.getValue()
                            + ", which is not here; fetch it in the submodule, with --unshallow if that is shallow");
        }
        history.inDoubt.addAll(blocked);
    }

    private boolean isBelowARoot(Path path) throws IOException {
        for (Path root : roots) {
            if (WorkingFiles.isVisibleBelow(root.toRealPath(), path)) {
                return true;
            }
        }
        return false;
    }

    /** Today's documents that lie in a directory, or include a file that does. */
    private List<SchemaFile> dependents(Path directory) throws IOException {
        List<SchemaFile> dependents = new ArrayList<>();
        for (SchemaFile document : today.documents.values()) {
            if (Path.of(document.file()).toRealPath().startsWith(directory)
                    || WorkingFiles.includes(document).stream().anyMatch(file -> file.startsWith(directory))) {
                dependents.add(document);
            }
        }
        return dependents;
    }

    private void checkIncludes() throws IOException {
        for (SchemaFile old : olds.keySet()) {
            for (SchemaFile included : old.included()) {
                Path file = Path.of(included.file());
                if (revision.file(file).isEmpty()) {
                    notCompared(
                            file.toRealPath(),
                            false,
                            "this included file lies outside the repository, so a change in it is not seen");
                }
            }
        }
    }

    private void notCompared(Path real, boolean fails, String message) {
        history.report(today.shown(real), fails ? Severity.ERROR : Severity.WARNING, HistoryRule.NOT_COMPARED, message);
    }

    private void add(SchemaFile old, SchemaFile current) {
        Optional<Diagnostic> error = old.diagnostics().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .findFirst();
        if (error.isEmpty()) {
            history.add(old, current);
        } else if (!blocked.contains(current)) {
            history.inDoubt.add(current);
            String message = "this " + old.noun() + " had errors at " + revision.name
                    + ", so it is not compared with that; the first was " + error.get();
            history.report(old.file(), Severity.WARNING, HistoryRule.OLD_INVALID, message);
        }
        if (!current.equals(today.documents.get(olds.get(old)))) {
            history.notes.add(current.file() + ": compared with " + old.file());
        }
    }

    private void reportGone(SchemaFile old) {
        String message = "this " + old.noun() + " was there at " + revision.name + " and is gone";
        history.report(old.file(), Severity.WARNING, HistoryRule.SCHEMA_REMOVED, message);
    }
}
