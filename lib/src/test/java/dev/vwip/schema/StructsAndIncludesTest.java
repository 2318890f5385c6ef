package dev.vwip.schema;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StructsAndIncludesTest {
    @TempDir
    private Path directory;

    private static String include(String href) {
        return "<include href='" + href + "'></include> ";
    }

    private void types(String file, String body) throws IOException {
        Files.createDirectories(directory.resolve(file).getParent());
        Files.write(directory.resolve(file), Sketch.xml("target='types'", body));
    }

    private Document entity(String body) throws IOException {
        return Document.read(Files.write(directory.resolve("hero.xml"), Sketch.xml(body)));
    }

    private String places(List<Diagnostic> findings) {
        return findings.stream()
                .map(d -> Path.of(d.file()).getFileName() + ":" + d.line() + " " + d.rule())
                .collect(joining(", "));
    }

    private static String repeat(int count, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(joining(" "));
    }

    @Test
    void theExampleIsCleanAndKeepsItsNotes() throws IOException {
        assertThat(new Validator().add(TestFiles.testdata("game")).report(true).summary())
                .isEqualTo("2 files: 0 errors, 0 warnings");
        Schema hero = Document.read(TestFiles.testdata("game/hero.xml")).requireSchema();
        assertThat(hero.doc()).isEqualTo("A player's character.");
        assertThat(hero.structs())
                .singleElement()
                .extracting(Type.Struct::doc)
                .isEqualTo("A stack of one kind of item.");
        assertThat(hero.root().allProperties()).extracting(Property::deprecated).contains("use bag");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1:a:s @s 1:x:t ; @t 1:x:bool ;                 |
            @s 1:x:bool 1:y:bool ; 1:a:s 2:b:s             | 4 duplicate-nid
            @s 1:x:bool ; @s 1:y:bool ; 1:a:s              | 5 duplicate-struct
            @s ; 1:a:s                                     | 2 empty-group
            @list 1:x:bool ; 1:a:bool                      | 2 invalid-name
            @s [1:x:list{of='s'}] ; 1:a:s                  | 4 struct-cycle
            @s 1:x:strng ; 1:a:s={}                        | 3 unknown-type
            @slot 1:x:bool ; 1:a:slto                      | 5 unknown-type
            @s 1:x:bool ; 1:a:s{bits='3'}                  | 5 invalid-type
            1:a:map                                        | 2 invalid-type
            1:a:map{of='list'}                             | 2 invalid-type
            1:a:list{of='map'}                             | 2 invalid-type
            1:a:bool{max-length='3'}                       | 2 invalid-type
            1:a:string{max-length='0'}                     | 2 invalid-type
            1:a:string{max-length='65536'}                 | 2 invalid-type
            1:a:enum{values='x y' fallback='z'}            | 2 invalid-type
            1:a:enum{values='x y' fallback=''}             | 2 invalid-type
            1:a:uint8=256                                  | 2 invalid-default
            1:a:uint8=null                                 | 2 invalid-default
            1:a:string{max-length='2'}=abc                 | 2 invalid-default
            1:a:enum{values='x y' fallback='x'}=z          | 2 invalid-default
            1[visibility='ownr']:a:bool                    | 2 invalid-value
            1[writer='']:a:bool                            | 2 invalid-value
            1[deprecated='']:a:bool                        | 2 invalid-value
            <reserved nids='2, 4-6'></reserved> 5:a:bool   | 3 reserved-nid
            <reserved names='b a'></reserved> 5:a:bool     | 3 reserved-name
            <reserved nids='1'></reserved> @s 1:x:bool ; 2:a:s |
            <reserved nids='6-4'></reserved> 1:a:bool      | 2 invalid-nid
            <reserved nids='2-2147483647'></reserved> 1:a:bool | 2 limit
            <reserved>4</reserved> 1:a:bool                | 2 missing-attribute, hero.xml:2 stray-text
            <doc>a</doc> <doc>b</doc> 1:a:bool             | 3 duplicate-element
            <include></include> 1:a:slot                   | 2 missing-attribute
            <include href='absent.xml'></include> 1:a:slot | 2 unresolved-include
            <include href='.'></include> 1:a:slot          | 2 unresolved-include
            <include href='hero.xml'></include> 1:a:bool   | 2 include-cycle
            <include href='http://localhost/a.xml'></include> 1:a:bool | 2 invalid-include
            <include href='/a.xml'></include> 1:a:bool     | 2 invalid-include
            <include href='sub\\a.xml'></include> 1:a:bool | 2 invalid-include
            """)
    void eachFaultIsReportedOnceInItsPlace(String body, String expected) throws IOException {
        Document document = entity(body);
        assertThat(places(document.diagnostics())).isEqualTo(expected == null ? "" : "hero.xml:" + expected);
        assertThat(document.schema().isPresent()).isEqualTo(expected == null);
    }

    @Test
    void aFileMayBeReachedTwiceAndSavedInAnyWay() throws IOException {
        types("sub/a.xml", include("../base.xml") + "@a 1:x:base ;");
        types("sub/b.xml", include("./../base.xml") + "@b 1:x:base ;");
        String base = new String(Sketch.xml("target='types'", "@base 1:x:bool ;"), UTF_8);
        Files.writeString(directory.resolve("base.xml"), (char) 0xfeff + base.replace("\n", "\r\n"), UTF_16LE);
        assertThat(entity(include("sub/a.xml") + include("sub/b.xml") + "1:a:a 2:b:b 3:c:base")
                        .requireSchema())
                .isEqualTo(Sketch.schema("@base 1:x:bool ; @a 1:x:base ; @b 1:x:base ; 1:a:a 2:b:b 3:c:base"));
    }

    @Test
    void aFaultInAnIncludedFileIsReportedThereOnce() throws IOException {
        types("items.xml", "@slot 0:x:bool ;");
        assertThat(entity(include("items.xml") + "1:a:slot").schema()).isEmpty();
        assertThat(places(new Validator()
                        .add(directory.resolve("hero.xml"))
                        .report(false)
                        .diagnostics()))
                .isEqualTo("items.xml:3 invalid-nid");
        assertThat(places(new Validator().add(directory).report(false).diagnostics()))
                .isEqualTo("items.xml:3 invalid-nid");
    }

    @Test
    void onlyTypesAreIncludedAndNoOtherFileIsQuoted() throws IOException {
        Files.writeString(directory.resolve("notes.txt"), "private words");
        Files.write(directory.resolve("other.xml"), Sketch.xml("1:a:bool"));
        types("mixed.xml", "1:a:bool");
        List<Diagnostic> findings = entity(
                        include("notes.txt") + include("other.xml") + include("mixed.xml") + "1:a:bool")
                .diagnostics();
        assertThat(places(findings))
                .isEqualTo("hero.xml:2 invalid-include, hero.xml:3 invalid-include, mixed.xml:1 invalid-types");
        assertThat(findings).noneMatch(finding -> (finding.message() + finding.sourceLine()).contains("private"));
    }

    @Test
    void twoFilesMayNotDefineOneName() throws IOException {
        types("a.xml", "@s 1:x:bool ;");
        types("b.xml", "@s 1:x:uint8 ;");
        assertThat(places(entity(include("a.xml") + include("b.xml") + "1:a:s").diagnostics()))
                .isEqualTo("hero.xml:3 duplicate-struct");
        assertThat(places(entity(include("a.xml") + "@s 1:x:bool ; 1:a:s").diagnostics()))
                .isEqualTo("hero.xml:3 duplicate-struct");
    }

    @Test
    void aCycleIsNamed() throws IOException {
        types("a.xml", include("b.xml"));
        types("b.xml", include("a.xml"));
        assertThat(entity(include("a.xml") + "1:a:bool").diagnostics())
                .singleElement()
                .asString()
                .matches(
                        ".*b.xml:2:10: error: a file includes itself: .*a.xml -> .*b.xml -> .*a.xml \\[include-cycle]");
        assertThat(entity("@a 1:x:b ; @b 1:x:map{of='a'} ; 1:a:a").diagnostics())
                .singleElement()
                .asString()
                .contains("the struct 'a' holds itself: a -> b -> a");
    }

    @Test
    void whatWouldGrowWithoutBoundIsRefusedByName() throws IOException {
        String chain = repeat(16, i -> "@s" + i + " 1:x:" + (i == 0 ? "bool" : "s" + (i - 1)) + " ;");
        assertThat(entity(chain + " 1:a:s15").diagnostics()).isEmpty();
        assertThat(entity(chain + " @deep 1:x:s15 ; 1:a:deep").diagnostics())
                .singleElement()
                .asString()
                .contains("'deep'", "16 levels of structs", "[limit]");
        assertThat(entity(repeat(1000, i -> "@s" + i + " 1:x:s" + (i + 1) + " ;") + " @s1000 1:x:bool ; 1:a:s0")
                        .diagnostics())
                .isNotEmpty()
                .allMatch(finding -> finding.rule().equals("limit"));
        String doubling = repeat(
                15,
                i -> "@s" + i + " " + repeat(8, nid -> (nid + 1) + ":p" + nid + ":" + (i == 0 ? "bool" : "s" + (i - 1)))
                        + " ;");
        assertThat(entity(doubling + " 1:a:s14").diagnostics())
                .singleElement()
                .asString()
                .contains("'s4'", "16384", "[limit]");
        for (int i = 0; i < 300; i++) {
            types(
                    i + ".xml",
                    i == 299 ? "@s 1:x:bool ;" : include(i + 1 + ".xml").repeat(3));
        }
        assertThat(entity(include("44.xml") + "1:a:s").diagnostics()).isEmpty();
        assertThat(entity(include("43.xml") + "1:a:s").diagnostics())
                .isNotEmpty()
                .allMatch(finding -> finding.rule().equals("limit"));
    }

    @Test
    void aBreakInAStructIsShownInItsOwnFile() throws IOException {
        types("items.xml", "@slot 1:x:bool 2:count:uint16 ;");
        Document old = Document.of("old", Sketch.schema("0.9", "0.9", "@slot 1:x:bool 2:count:uint8 ; 1:a:slot"));
        Document current = Document.parse(
                directory.resolve("hero.xml").toString(),
                Sketch.xml("target='entity' version='1.0' compatible='0.9'", include("items.xml") + "1:a:slot"));
        assertThat(places(Compatibility.of(List.of(old), current).report().diagnostics()))
                .isEqualTo("items.xml:4 type-changed");
        assertThat(Compatibility.of(List.of(old), current, Verdict.Direction.NEW_READERS)
                        .report()
                        .diagnostics())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            @s 1:x:bool ; 1:a:s 2:b:string{max-length='4'}  | ""
            @s 1:x:uint8 ; 1:a:s 2:b:string{max-length='8'} | hero.xml:6 interface-type
            @s 1:x:bool ; 1:a:s 2:b:string                  | hero.xml:7 interface-type
            """)
    void anInterfaceHoldsStructsAndLengths(String body, String expected) {
        Validator validator = new Validator()
                .add("hero.xml", Sketch.xml("<interface restriction='required'>urn:i</interface>" + body))
                .add(
                        "i.xml",
                        Sketch.xml(
                                "target='interface' id='urn:i'",
                                "@s <doc>Hi</doc> 1:x:bool ; :a:s :b:string{max-length='8'}"));
        assertThat(places(validator.report(false).diagnostics())).isEqualTo(expected);
    }
}
