package dev.vwip.cli.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.Vwip;
import dev.vwip.cli.Vwip.Result;
import org.junit.jupiter.api.Test;

/** {@code compat} on what several schemas share: included files, and interfaces. */
class GateSharedFilesTest extends GateScenario {
    private static final String LABEL = member("label", "string");
    private static final String TINT = member("tint", "color");

    private static String items(String attributes, String type) {
        return document("types", attributes, "<struct name='slot'>\n" + property(1, "count", type) + "</struct>\n");
    }

    private static String hero(String versions, String href) {
        return document("entity", versions, "<include href='" + href + "'/>\n" + property(1, "held", "slot"));
    }

    private static String member(String semantic, String type) {
        return "<property><semantic>" + semantic + "</semantic><type>" + type + "</type></property>\n";
    }

    private static String named(String members) {
        return document("interface", "id='urn:named:1'", members);
    }

    private void commitHero() throws Exception {
        repository
                .write("shared/items.xml", items("", "uint8"))
                .write("schemas/hero.xml", hero("version='1.0'", "../shared/items.xml"))
                .commit();
    }

    @Test
    void theOldSideIncludesTheOldFile() throws Exception {
        commitHero();
        repository.write("shared/items.xml", items("", "uuid"));
        for (String path : new String[] {".", "schemas", "schemas/hero.xml", "shared", "shared/items.xml"}) {
            Result result = repository.compat("HEAD", path);
            expect(result, 1, "items.xml error type-changed", "hero.xml error version-unchanged");
            assertThat(result.out())
                    .containsPattern("items.xml:3:1: error: for .*hero.xml: ")
                    .doesNotContain(": pass");
        }
    }

    @Test
    void aVerdictOnAnIncludedFileSaysWhichStructsItCovers() throws Exception {
        commitHero();
        assertThat(repository.compat("HEAD", ".").out())
                .contains("items.xml: compared as part of the schemas that include it");

        String spare = "<struct name='spare'>" + property(1, "x", "bool") + "</struct></vwipschema>";
        repository
                .write("shared/items.xml", items("", "uint8").replace("</vwipschema>", spare))
                .commit();
        assertThat(repository.compat("HEAD", ".").out())
                .contains("items.xml: in the structs that no schema here uses, old readers ok");
    }

    @Test
    void aSchemaThatUsesAStructSaysWhetherItMayBreak() throws Exception {
        commitHero();
        repository
                .write("shared/items.xml", items("", "uuid"))
                .write("schemas/hero.xml", hero("version='2.0'", "../shared/items.xml"));
        expect(repository.compat("HEAD", "shared/items.xml"), 0, "items.xml warning type-changed");
    }

    @Test
    void anUnchangedFileIsNotBlamedForItsIncluders() throws Exception {
        commitHero();
        repository.write("schemas/hero.xml", hero("version='0.1'", "../shared/items.xml"));
        expect(repository.compat("HEAD", "shared", "--strict"), 0);
    }

    @Test
    void anIncludedFileMayHaveMovedOrGone() throws Exception {
        commitHero();
        repository.delete("shared/items.xml");
        expect(repository.compat("HEAD", "schemas"), 1, "hero.xml error unresolved-include");
        repository
                .write("schemas/slots.xml", items("", "uuid"))
                .write("schemas/hero.xml", hero("version='1.1' compatible='1.0'", "slots.xml"));
        expectBreak(repository.compat("HEAD", "."), "slots.xml");
        expectBreak(repository.compat("HEAD", "schemas/hero.xml"), "slots.xml");
    }

    @Test
    void anIncludedFileMayLieInASubmodule() throws Exception {
        ScratchRepository origin = ScratchRepository.create(directory.resolve("origin"))
                .write("items.xml", items("", "uint8"))
                .commit();
        ScratchRepository shared = repository.add(origin, "shared");
        repository.write("hero.xml", hero("version='1.0'", "shared/items.xml")).commit();
        origin.write("items.xml", items("", "uuid")).commit();
        shared.git("pull");
        repository
                .write("hero.xml", hero("version='1.1' compatible='1.0'", "shared/items.xml"))
                .commit();
        expectBreak(repository.compat("HEAD~1", "hero.xml"), "items.xml");
        ScratchRepository clone =
                repository.cloneTo(directory.resolve("clone"), "--recurse-submodules", "--shallow-submodules");
        expect(clone.compat("HEAD~1", "hero.xml"), 1, "shared error not-compared");
    }

    @Test
    void anIncludedFileOutsideTheRepositoryHasNoPastButItsIncluderHas() throws Exception {
        repository
                .write("../items.xml", items("", "uint8"))
                .write("hero.xml", hero("version='1.0'", "../items.xml"))
                .commit();
        repository.write("hero.xml", hero("version='0.1'", "../items.xml"));
        expect(repository.compat("HEAD", "."), 1, "items.xml warning not-compared", "hero.xml error version-decreased");
    }

    @Test
    void structsThatNoSchemaHereUsesMustNotBreakUnlessTheirVersionSaysSo() throws Exception {
        repository.write("items.xml", items("", "uint8")).commit();
        expectBreak(repository.write("items.xml", items("", "uuid")).compat("HEAD", "items.xml"), "items.xml");
        repository.write("items.xml", items("", "uint16"));
        expect(repository.compat("HEAD", "items.xml", "--direction", "new-readers", "--strict"), 0);
        expect(
                repository.write("items.xml", items("version='2.0'", "uuid")).compat("HEAD", "."),
                0,
                "items.xml warning type-changed");
        repository.commit().write("items.xml", items("version='2.0'", "uuid").replace("slot", "pocket"));
        expect(
                repository.compat("HEAD", "."),
                1,
                "items.xml warning struct-removed",
                "items.xml error version-unchanged");
    }

    @Test
    void anInterfaceIsComparedBySemantic() throws Exception {
        String optionalTint = "<optional>" + TINT + "</optional>";
        repository.write("named.xml", named(LABEL + optionalTint)).commit();
        expect(interfaceBecomes(optionalTint + LABEL), 0);
        expect(interfaceBecomes(LABEL + "<optional>" + member("size", "float32") + "</optional>"), 0);
        expectBreak(interfaceBecomes(member("label", "uuid") + optionalTint), "named.xml");
        expect(interfaceBecomes(LABEL + TINT), 1, "named.xml error made-required");
        expect(
                interfaceBecomes("<optional>" + LABEL + "</optional>" + optionalTint),
                1,
                "named.xml error made-optional");
        Result replaced = interfaceBecomes(optionalTint + member("title", "string"));
        expect(replaced, 1, "named.xml error required-added", "named.xml error required-removed");
        assertThat(replaced.out())
                .contains(
                        "named.xml:3:12: error: 'title' is new and required",
                        "named.xml: old readers break, new readers break: FAIL");
    }

    private Result interfaceBecomes(String members) throws Exception {
        return repository.write("named.xml", named(members)).compat("HEAD", "named.xml");
    }

    @Test
    void anInterfaceWithANewIdIsAnotherInterface() throws Exception {
        repository
                .write("named.xml", named(LABEL))
                .commit()
                .write("named.xml", named(TINT).replace(":1", ":2"));
        expect(repository.compat("HEAD", "."), 0, "named.xml warning schema-removed");
    }

    @Test
    void twoFilesOfOneKindAreComparedWithoutGit() throws Exception {
        repository.write("a.xml", named(LABEL)).write("b.xml", named(LABEL + TINT));
        repository
                .write("c.xml", items("", "uint8"))
                .write("d.xml", items("", "uuid"))
                .write("door.xml", OLD);
        expect(compare("a.xml", "b.xml"), 1, "b.xml error required-added");
        expectBreak(compare("c.xml", "d.xml"), "d.xml");
        expect(compare("a.xml", "door.xml"), 1, "a.xml error invalid-interface");
        expect(compare("door.xml", "c.xml"), 1, "c.xml error invalid-interface");
    }

    private Result compare(String old, String current) {
        return Vwip.run("schema", "compat", repository.path(old), repository.path(current));
    }
}
