package dev.vwip.cli.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.Programs;
import dev.vwip.cli.Vwip;
import dev.vwip.cli.Vwip.Result;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** Which revisions {@code --against} means, in every kind of clone. */
class GateRevisionsTest extends GateScenario {
    @Test
    void aBranchThatOnlyARemoteHasIsFoundThere() throws Exception {
        repository
                .write("door.xml", OLD)
                .commit()
                .git("checkout", "-b", "feature")
                .write("door.xml", BROKEN)
                .commit();
        ScratchRepository clone = repository.cloneTo(directory.resolve("clone"));
        Result result = clone.compat("main", ".");
        expectBreak(result, "door.xml");
        assertThat(result.out()).contains("'main' stands for origin/main");

        clone.git("remote", "add", "-f", "fork", repository.top());
        expectBreak(clone.compat("main", "."), "door.xml");

        repository.git("branch", "-f", "main", "feature");
        clone.git("fetch", "fork");
        Result ambiguous = clone.compat("main", ".");
        expect(ambiguous, 3);
        assertThat(ambiguous.err()).contains("fork/main or origin/main");
    }

    @Test
    void onlyAShallowCloneIsBlamedForBeingOne() throws Exception {
        assertThat(repository.write("door.xml", OLD).compat("HEAD", ".").err()).contains("no commit yet");
        repository.commit().commit();
        Result slip = repository.compat("mian", ".");
        expect(slip, 3);
        assertThat(slip.err())
                .contains("no such revision; did you mean 'main'?")
                .doesNotContain("shallow");
        Result shallow =
                repository.cloneTo(directory.resolve("clone"), "--depth=1").compat("HEAD~1", ".");
        expect(shallow, 3);
        assertThat(shallow.err()).contains("shallow");
    }

    @Test
    void whatIsNoSingleRevisionIsRefused() throws Exception {
        repository.write("door.xml", OLD).commit().commit();
        for (String ref : new String[] {"", "^HEAD", "HEAD~1..HEAD", "origin/", "0".repeat(40), "--all", "v*"}) {
            expect(Vwip.run("schema", "compat", "--against=" + ref, repository.top()), 3);
        }
    }

    @Test
    void aTagDoesNotHideTheBranchOfItsName() throws Exception {
        repository
                .write("door.xml", OLD)
                .commit()
                .git("checkout", "-b", "feature")
                .write("door.xml", BROKEN)
                .commit();
        expectBreak(repository.git("tag", "main").compat("main", "."), "door.xml");
    }

    @Test
    void aTagPatternRemembersARetiredNid() throws Exception {
        String name = property(1, "name", "string");
        String mana = "<optional>" + property(2, "mana", "int32") + "</optional>";
        repository
                .write("hero.xml", document("entity", "version='1.0'", name + mana))
                .commit()
                .git("tag", "-a", "-m", "first", "v1.0");
        repository
                .write("hero.xml", document("entity", "version='1.1' compatible='1.0'", name))
                .commit()
                .git("tag", "v1.1");
        repository.write(
                "hero.xml", document("entity", "version='1.2' compatible='1.1'", name + mana.replace("mana", "gold")));
        expect(repository.compat("v1.1", "."), 0);
        Result result = repository.compat("v*", ".");
        expect(result, 1, "hero.xml error nid-reused", "hero.xml warning renamed");
        assertThat(result.out()).contains("'v*' stands for v1.0, v1.1");
    }

    @Test
    void aShallowCloneMayLackTagsOfAPattern() throws Exception {
        repository
                .write("door.xml", OLD)
                .commit()
                .git("tag", "v1")
                .write("door.xml", BROKEN)
                .commit()
                .git("tag", "v2");
        ScratchRepository clone = repository.cloneTo(directory.resolve("clone"), "--depth=1");
        expect(clone.compat("v*", ".", "--strict"), 1, "clone warning not-compared");
        expectBreak(clone.git("fetch", "--unshallow", "--tags").compat("v*", "."), "door.xml");
    }

    @Test
    void aWorktreeAPartialCloneAndLongHashesAreLikeAnyOther() throws Exception {
        repository = ScratchRepository.create(directory.resolve("long"), "--object-format=sha256");
        repository.write("a/door.xml", OLD).commit().write("a/door.xml", BROKEN).commit();
        repository.git("worktree", "add", "../tree").git("config", "uploadpack.allowFilter", "true");
        expectBreak(new ScratchRepository(directory.resolve("tree")).compat("HEAD~1", "a"), "door.xml");
        expectBreak(
                repository
                        .cloneTo(directory.resolve("clone"), "--filter=blob:none")
                        .compat("HEAD~1", "a"),
                "door.xml");
    }

    @Test
    void aFileOutsideASparseCheckoutIsNotCalledGone() throws Exception {
        repository
                .write("a/other.xml", OTHER)
                .write("b/door.xml", OLD)
                .commit()
                .write("b/door.xml", BROKEN)
                .commit();
        repository.git("sparse-checkout", "set", "a");
        expect(repository.compat("HEAD~1", "."), 0, "door.xml warning not-compared");
        expect(repository.compat("HEAD~1", "a", "--strict"), 0);
    }

    @Test
    void aHookMayRunItInASubdirectory() throws Exception {
        repository.write("a/door.xml", OLD).write("b/other.xml", OTHER).commit();
        repository.delete("a/door.xml").write("b/gate.xml", BROKEN);
        ProcessBuilder hook = Vwip.process("schema", "compat", "--against", "HEAD", ".", "../b/gate.xml")
                .directory(repository.path("b").toFile());
        hook.environment().put("GIT_DIR", ".git");
        hook.environment().put("GIT_INDEX_FILE", ".git/index");
        Result result = Programs.run(hook);
        expectBreak(result, "gate.xml");
        assertThat(result.out()).startsWith("gate.xml:3:1: error").contains("gate.xml: compared with ../a/door.xml");
    }

    @Test
    void outsideARepositoryThereIsNothingToCompareWith() throws Exception {
        Result result = Vwip.run(
                "schema", "compat", "--against", "HEAD", Files.writeString(directory.resolve("door.xml"), OLD));
        expect(result, 3);
        assertThat(result.err()).contains("not in a git repository");
    }

    @Test
    void strictFailsOnEveryWarning() throws Exception {
        repository.write("door.xml", OLD).write("other.xml", OTHER).commit();
        expect(repository.write("door.xml", FINE).compat("HEAD", ".", "--strict"), 0);
        repository.write("door.xml", BROKEN.replace("compatible='1.0'", ""));
        expect(repository.compat("HEAD", "."), 0, "door.xml warning type-changed");
        Result strict = repository.compat("HEAD", ".", "--strict");
        expect(strict, 1, "door.xml warning type-changed");
        assertThat(strict.err()).contains("--strict fails on 1 warning");
        repository.delete("door.xml");
        expect(repository.compat("HEAD", "."), 0, "door.xml warning schema-removed");
        expect(repository.compat("HEAD", ".", "--strict"), 1, "door.xml warning schema-removed");
        assertThat(repository
                        .compat("HEAD", ".", "--strict", "--format", "junit")
                        .out())
                .contains("<failure type=\"schema-removed\"");
    }

    @Test
    void anOldVersionWithErrorsIsNotPassedOver() throws Exception {
        repository
                .write("door.xml", schema("urn:door", "1.0", "boool"))
                .commit()
                .write("door.xml", FINE);
        Result result = repository.compat("HEAD", ".");
        expect(result, 0, "door.xml warning old-invalid");
        assertThat(result.out()).contains("unknown type 'boool'").doesNotContain("new, with nothing");
    }
}
