package dev.vwip.schema.git;

import dev.vwip.diagnostic.spelling.NearMiss;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the revisions that the user means by a name. */
final class GitRefs {
    private final GitCommand git;

    GitRefs(GitCommand git) {
        this.git = git;
    }

    /** For each revision, its name for people and its name for git. Empty where there is none. */
    Map<String, String> resolve(String ref) throws IOException {
        Map<String, String> found = new LinkedHashMap<>();
        Optional<String> tree = tree(ref);
        if (tree.isPresent()) {
            found.put(ref, tree.get());
            // Git prefers a tag, which would hide a branch of the same name.
            tree("refs/heads/" + ref)
                    .filter(branch -> !branch.equals(tree.get()))
                    .ifPresent(branch -> found.put("heads/" + ref, branch));
        } else if (isPattern(ref)) {
            git.output("tag", "--list", "--no-column", "--sort=version:refname", "--", ref)
                    .lines()
                    .forEach(tag -> found.put(tag, "refs/tags/" + tag));
        } else {
            for (String remote : git.output("remote").lines().toList()) {
                tree("refs/remotes/" + remote + "/" + ref).ifPresent(id -> found.put(remote + "/" + ref, id));
            }
            if (found.values().stream().distinct().count() > 1) {
                throw new IOException("'" + ref + "' is no local branch, and may mean "
                        + String.join(" or ", found.keySet()) + "; name one");
            }
        }
        return found;
    }

    private Optional<String> tree(String revision) throws IOException {
        return git.ask("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{tree}")
                .filter(id -> !id.startsWith("^"));
    }

    /** No branch or tag may have one of these characters in its name. */
    static boolean isPattern(String ref) {
        return ref.contains("*") || ref.contains("?") || ref.contains("[");
    }

    boolean isShallow() throws IOException {
        return git.output("rev-parse", "--is-shallow-repository").equals("true");
    }

    /** Why a name stands for nothing. */
    String whyNot(String ref) throws IOException {
        if (isPattern(ref)) {
            return "no tag matches; if there are some, fetch them with git fetch --tags";
        }
        List<String> names = git.output("for-each-ref", "--format=%(refname:strip=2)")
                .lines()
                .toList();
        String hint = NearMiss.hint(ref, names);
        if (!hint.isEmpty()) {
            return "no such revision" + hint;
        }
        if (tree("HEAD").isEmpty()) {
            return "no such revision; this branch has no commit yet";
        }
        return "no such revision"
                + (isShallow()
                        ? "; this is a shallow clone, which has to fetch it first"
                        : " here, or among those fetched from a remote");
    }
}
