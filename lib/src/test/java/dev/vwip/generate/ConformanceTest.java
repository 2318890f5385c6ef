package dev.vwip.generate;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.generate.ConformanceCases.Exchange;
import dev.vwip.io.text.Excerpt;
import dev.vwip.testkit.Mutations;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the code of every language to the library's answers. {@code SEED} in the environment draws other cases. */
class ConformanceTest {
    private static ConformanceCases cases;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    @BeforeAll
    static void draw() throws IOException {
        cases = new ConformanceCases(Long.parseLong(System.getenv().getOrDefault("SEED", "1")));
    }

    @Test
    void eachKindOfRequestIsOftenAnsweredAndOftenRefused() {
        Map<String, Long> counts = cases.exchanges.stream()
                .collect(groupingBy(
                        each -> each.request().replaceFirst(" .*", "") + " "
                                + each.answer().equals(ConformanceCases.REFUSED),
                        counting()));

        for (String kind : List.of("table", "apply", "project", "decode")) {
            assertThat(counts.get(kind + " true")).as(kind).isGreaterThan(200);
            assertThat(counts.get(kind + " false")).as(kind).isGreaterThan(200);
        }
        assertThat(counts.get("recode false")).isGreaterThan(500);
        assertThat(counts.get("decodeFrom false")).isGreaterThan(100);
    }

    @Test
    void theFuzzTargetFindsNothingInSeededMutations() throws IOException {
        for (String name : List.of("every-type", "format-2")) {
            byte[] payload = Files.readAllBytes(TestFiles.testdata("frozen/schema/" + name + ".payload"));
            Mutations.of(payload, 500).forEach(PayloadReaderFuzzer::fuzzerTestOneInput);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theGeneratedCodeAnswersAsTheLibraryDoes(TargetLanguage language) throws Exception {
        new GeneratedSources(cases.schemas, language, "").write(folder);

        List<String> answers = answers(
                language, cases.exchanges.stream().map(Exchange::request).toList());

        assertThat(answers.size()).isEqualTo(cases.exchanges.size());
        List<String> wrong = new ArrayList<>();
        for (int i = 0; i < answers.size(); i++) {
            Exchange exchange = cases.exchanges.get(i);
            String expected = ValueDump.inLanguage(exchange.answer(), language);
            if (!answers.get(i).equals(expected)) {
                wrong.add("%nline %d: %s%n  expected %s%n  answered %s"
                        .formatted(
                                i + 1,
                                Excerpt.of(exchange.request(), 200),
                                Excerpt.of(expected, 200),
                                Excerpt.of(answers.get(i), 200)));
            }
        }
        assertThat(wrong.stream().limit(12))
                .as("%d wrong, in %s", wrong.size(), folder)
                .isEmpty();
    }

    private List<String> answers(TargetLanguage language, List<String> requests) throws Exception {
        return switch (language) {
            case JAVA -> {
                try (URLClassLoader classes = Toolchains.java(folder)) {
                    yield requests.stream().map(new JavaDriver(classes)::answer).toList();
                }
            }
            case TYPESCRIPT -> {
                Files.write(folder.resolve("driver.ts"), Toolchains.resource("driver.ts"));
                yield Toolchains.typeScript(folder, "driver", requests);
            }
            case CSHARP -> {
                Files.write(folder.resolve("Driver.cs"), Toolchains.resource("Driver.cs"));
                yield Toolchains.cSharp(folder, requests);
            }
        };
    }
}
