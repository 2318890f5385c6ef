package dev.vwip.cli.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vwip.cli.Programs;
import dev.vwip.cli.Vwip;
import dev.vwip.cli.Vwip.Result;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;

/** Which file of a revision {@code compat --against} takes for the old version of which file of today. */
class GatePairingTest extends GateScenario {
    @Test
    void aSchemaWithNoIdIsFollowedByWhatItHolds() throws Exception {
        repository.write("door.xml", schema("", "1.0", "bool")).commit().delete("door.xml");
        Result renamed = repository.write("gate.xml", schema("", "1.1", "uuid")).compat("HEAD", ".");
        expectBreak(renamed, "gate.xml");
        assertThat(renamed.out()).containsPattern("gate.xml: compared with .*door.xml");
        repository.write(
                "gate.xml",
                document("entity", "version='1.0'", property(1, "name", "string") + property(2, "speed", "int8")));
        expect(repository.compat("HEAD", "."), 0, "door.xml warning schema-removed");
    }

    @Test
    void aSchemaIsFollowedFromOutsideThePathsGiven() throws Exception {
        repository.write("old/door.xml", OLD).write("old/other.xml", OTHER).commit();
        repository.git("mv", "old", "new").delete("new/other.xml").write("new/door.xml", BROKEN);
        expectBreak(repository.compat("HEAD", "new"), "door.xml");
        expectBreak(repository.compat("HEAD", "new/door.xml"), "door.xml");
    }

    @Test
    void anIdCountsForMoreThanAPath() throws Exception {
        repository.write("a.xml", OLD).write("b.xml", OTHER).commit();
        expect(repository.write("a.xml", OTHER).write("b.xml", FINE).compat("HEAD", ".", "--strict"), 0);
        expectBreak(repository.write("b.xml", BROKEN).compat("HEAD", "."), "b.xml");
        repository.write("a.xml", schema("urn:gate", "1.1", "bool")).write("b.xml", OTHER);
        expect(repository.compat("HEAD", "."), 1, "a.xml error id-changed");
    }

    @Test
    void aNewFileWithAKnownIdIsALaterVersion() throws Exception {
        repository.write("v/door-1.0.xml", OLD).commit().write("v/door-1.1.xml", BROKEN);
        expectBreak(repository.compat("HEAD", "."), "door-1.1.xml");
        expect(repository.commit().git("mv", "v", "w").compat("HEAD", ".", "--strict"), 0);
    }

    @Test
    void anIgnoredCopyDoesNotStandInForADeletedSchema() throws Exception {
        repository
                .write("door.xml", OLD)
                .write(".gitignore", "build/")
                .write("build/door.xml", OLD)
                .commit();
        expect(repository.delete("door.xml").compat("HEAD", "."), 0, "door.xml warning schema-removed");
    }

    @Test
    void aSchemaThatBecomesSomethingElseIsGone() throws Exception {
        repository.write("door.xml", OLD).write("other.xml", OTHER).commit();
        expect(repository.write("door.xml", "<project/>").compat("HEAD", "."), 0, "door.xml warning schema-removed");
        expect(repository.write("door.xml", "<vwipschema").compat("HEAD", "."), 1, "door.xml error xml-syntax");
    }

    @Test
    void aLinkedFileHasThePastOfWhatItLedToThen() throws Exception {
        repository
                .write("store/v1.txt", OLD)
                .link("schemas/door.xml", "../store/v1.txt")
                .commit();
        repository.write("store/v2.txt", BROKEN).link("schemas/door.xml", "../store/v2.txt");
        expectBreak(repository.compat("HEAD", "schemas"), "door.xml");
        expectBreak(repository.compat("HEAD", "schemas/door.xml"), "door.xml");
    }

    @Test
    void aLinkedDirectoryIsFollowedOnce() throws Exception {
        repository
                .write("shared/door.xml", OLD)
                .write("schemas/other.xml", OTHER)
                .link("schemas/shared", "../shared");
        repository
                .link("schemas/up", "..")
                .link("shared/back", "../schemas")
                .link("schemas/loop.xml", "loop.xml")
                .commit();
        repository.write("shared/door.xml", BROKEN);
        expectBreak(repository.compat("HEAD", "schemas"), "door.xml");
        expectBreak(repository.compat("HEAD", "."), "door.xml");
        expectBreak(repository.link("untracked", "shared").compat("HEAD", "untracked"), "door.xml");
        Files.createSymbolicLink(directory.resolve("alias"), repository.top());
        expectBreak(new ScratchRepository(directory.resolve("alias")).compat("HEAD", "shared"), "door.xml");
    }

    @Test
    void aLinkOutOfEveryRepositoryIsNotPassedInSilence() throws Exception {
        Files.writeString(directory.resolve("outside.xml"), OLD);
        repository.link("door.xml", "../outside.xml").commit();
        expect(repository.compat("HEAD", "."), 0, "door.xml warning not-compared");
    }

    @Test
    void anyFileNameWillDo() throws Exception {
        for (String name : new String[] {"a b.xml", "-x.xml", ":(top)*[a].xml", "\"q\\.XML", "line\nfeed\t/door.xml"}) {
            breakFile(name);
        }
    }

    @Test
    void soWillOneThatIsNotAscii() throws Exception {
        assumeTrue("UTF-8".equals(System.getProperty("sun.jnu.encoding")), "this locale's file names are not UTF-8");
        breakFile("門/tür.xml");
    }

    @Test
    void aNameThatTheLocaleCannotSpellMattersOnlyWhereItMayBeASchema() throws Exception {
        assumeTrue(
                "UTF-8".equals(System.getProperty("sun.jnu.encoding")) && OS.LINUX.isCurrentOs(),
                "it needs Linux, in a UTF-8 locale");
        repository
                .write("a/tür.xml", OTHER)
                .write("a/門/art.png", "")
                .write("a/door.xml", OLD)
                .write("b/ö.xml", "<a/>")
                .commit();
        ProcessBuilder ascii = Vwip.process("schema", "compat", "--against", "HEAD", repository.path("a"));
        ascii.environment().put("LC_ALL", "C");
        repository.delete("a/tür.xml").write("a/door.xml", BROKEN).write("a/new.xml", schema("urn:new", "1.0", "bool"));
        expect(Programs.run(ascii), 1, "door.xml error type-changed", "tür.xml warning not-compared");
    }

    private void breakFile(String name) throws Exception {
        repository.write(name, OLD).commit().write(name, BROKEN);
        String shown = name.substring(name.indexOf('/') + 1);
        expectBreak(repository.compat("HEAD", "."), shown);
        expectBreak(repository.compat("HEAD", name), shown);
        repository.delete(name);
    }
}
