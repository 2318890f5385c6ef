package dev.vwip.cli;

import static dev.vwip.testkit.TestFiles.ROOT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Follows every link of the manual. {@link DocsIT} runs its commands. */
class DocsTest {
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!\\w+:)([^)]+)\\)");
    private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^```.*?^```$");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");
    private static final Pattern MENTION = Pattern.compile("\\bdocs/[\\w/-]+\\.(?:md|xsd|png)(?:#[\\w-]+)?");

    /** What both a checkout and the archive hold. */
    private static final Pattern SHIPPED = Pattern.compile("README\\.md|docs/.*|testdata/(?!frozen).*");

    /** With PAGE set, only the pages whose name has it. */
    static List<String> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of("README.md", "testdata/README.md"), docs.map(DocsTest::name))
                    .filter(page -> page.endsWith(".md")
                            && page.contains(System.getenv().getOrDefault("PAGE", "")))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(String page) {
        assertThat(targets(page)).as(page).allSatisfy(DocsTest::assertLeadsSomewhere);
    }

    @Test
    void theIndexListsEveryPage() throws IOException {
        assertThat(pages()).filteredOn(page -> !page.endsWith("README.md")).isSubsetOf(targets("docs/README.md"));
    }

    @Test
    void pagesThatOtherFilesNameExist() throws IOException {
        List<String> mentions = new ArrayList<>();
        for (String top : List.of("cli/src", "lib/src", "lib/pom.xml", "deploy", "action.yml", "testdata/kubernetes")) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(top))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    MENTION.matcher(Files.readString(file, ISO_8859_1))
                            .results()
                            .forEach(mention -> mentions.add(mention.group()));
                }
            }
        }
        assertThat(mentions).isNotEmpty().allSatisfy(DocsTest::assertLeadsSomewhere);
    }

    /** Where a page's links lead: each a path from the top folder, perhaps with an anchor. */
    private static List<String> targets(String page) {
        return matches(LOCAL_LINK, prose(page)).stream()
                .map(link -> link.startsWith("#")
                        ? page + link
                        : name(ROOT.resolve(page).resolveSibling(link)))
                .toList();
    }

    private static void assertLeadsSomewhere(String target) {
        String[] pathAndAnchor = target.split("#", 2);
        assertThat(ROOT.resolve(pathAndAnchor[0])).exists();
        assertThat(pathAndAnchor[0]).as("in the archive too").matches(SHIPPED);
        if (pathAndAnchor.length > 1) {
            assertThat(matches(HEADING, prose(pathAndAnchor[0])))
                    .map(DocsTest::anchor)
                    .as(target)
                    .contains(pathAndAnchor[1]);
        }
    }

    /** The anchor that GitHub gives a heading. */
    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\d _-]", "")
                .replace(' ', '-');
    }

    private static String name(Path file) {
        return ROOT.relativize(file.normalize()).toString().replace(File.separatorChar, '/');
    }

    static List<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }

    private static String prose(String page) {
        return CODE_BLOCK.matcher(text(page)).replaceAll("");
    }

    static String text(String page) {
        try {
            return Files.readString(ROOT.resolve(page));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
