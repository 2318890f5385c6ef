package dev.vwip.cli.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.Programs;
import dev.vwip.cli.Vwip;
import dev.vwip.cli.Vwip.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code compat --against} where the schemas lie in a submodule, or in another repository. */
class GateSubmodulesTest extends GateScenario {
    private ScratchRepository origin;
    private ScratchRepository submodule;

    @BeforeEach
    void addSubmodule() throws Exception {
        origin = ScratchRepository.create(directory.resolve("origin"))
                .write("door.xml", OLD)
                .commit();
        submodule = repository.add(origin, "vendor/doors");
        repository.write("other.xml", OTHER).commit();
    }

    private void commitABreak() throws Exception {
        origin.write("door.xml", BROKEN).commit();
        submodule.git("pull");
        repository.commit();
    }

    @Test
    void aChangeInASubmoduleIsCompared() throws Exception {
        expect(repository.compat("HEAD", ".", "--strict"), 0);
        submodule.write("door.xml", BROKEN);
        expectBreak(repository.compat("HEAD", "."), "door.xml");
    }

    @Test
    void theRevisionIsThatOfTheSuperprojectUnlessOnlyTheSubmoduleHasIt() throws Exception {
        repository.git("checkout", "-b", "feature");
        submodule.git("tag", "doors-1");
        commitABreak();
        expectBreak(repository.compat("main", "vendor/doors"), "door.xml");
        expectBreak(repository.compat("main", "vendor/doors/door.xml"), "door.xml");
        expectBreak(repository.compat("doors-1", "vendor/doors"), "door.xml");
        ProcessBuilder inside = Vwip.process("schema", "compat", "--against", "main", ".")
                .directory(submodule.top().toFile());
        expect(Programs.run(inside), 0);
    }

    @Test
    void aSubmoduleOfASubmoduleIsCompared() throws Exception {
        ScratchRepository inner = submodule.add(origin, "inner");
        submodule.delete("door.xml").commit();
        repository.commit();
        inner.write("door.xml", BROKEN);
        expectBreak(repository.compat("HEAD", "."), "door.xml");
    }

    @Test
    void aSubmoduleThatIsNotCheckedOutNeverPassesInSilence() throws Exception {
        commitABreak();
        ScratchRepository clone = repository.cloneTo(directory.resolve("clone"));
        Result changed = clone.compat("HEAD~1", ".");
        expect(changed, 1, "doors error not-compared");
        assertThat(changed.out()).contains("git submodule update --init");
        expect(clone.compat("HEAD", "."), 0, "doors warning not-compared");
        expect(clone.compat("HEAD~1", "other.xml", "--strict"), 0);
        repository.git("submodule", "deinit", "--all");
        expect(repository.compat("HEAD~1", "."), 1, "doors error not-compared");
    }

    @Test
    void aMissingOldCommitFails() throws Exception {
        commitABreak();
        ScratchRepository clone =
                repository.cloneTo(directory.resolve("clone"), "--recurse-submodules", "--shallow-submodules");
        expect(clone.compat("HEAD~1", "."), 1, "doors error not-compared");
        expect(clone.compat("HEAD~1", "vendor/doors/door.xml"), 1, "doors error not-compared");
        new ScratchRepository(clone.path("vendor/doors")).git("fetch", "--unshallow");
        expectBreak(clone.compat("HEAD~1", "."), "door.xml");
    }

    @Test
    void aCheckoutThatLagsBehindWhatIsCommittedFails() throws Exception {
        commitABreak();
        submodule.git("checkout", "HEAD~1");
        expect(repository.compat("HEAD~1", "."), 1, "doors error not-compared");
    }

    @Test
    void aSubmoduleIsFollowedWhereItMovesOrIsTakenIn() throws Exception {
        repository.git("mv", "vendor/doors", "moved").write("moved/door.xml", BROKEN);
        expectBreak(repository.compat("HEAD", "moved"), "door.xml");
        repository.git("rm", "-f", "moved");
        expect(repository.compat("HEAD", "."), 0, "door.xml warning schema-removed");
        expectBreak(repository.write("own/door.xml", BROKEN).compat("HEAD", "."), "door.xml");
    }

    @Test
    void aRepositoryThatIsNoSubmoduleIsComparedWithItsOwnPast() throws Exception {
        repository.git("tag", "ours");
        ScratchRepository nested = ScratchRepository.create(repository.path("nested"));
        nested.write("gate.xml", schema("urn:gate", "1.0", "bool"))
                .commit()
                .write("gate.xml", schema("urn:gate", "1.1", "uuid"));
        expectBreak(repository.compat("HEAD", "."), "gate.xml");
        expect(repository.compat("ours", "."), 0, "gate.xml warning not-compared");
    }
}
