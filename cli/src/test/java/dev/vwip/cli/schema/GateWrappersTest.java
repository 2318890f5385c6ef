package dev.vwip.cli.schema;

import static dev.vwip.testkit.TestFiles.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vwip.cli.Programs;
import dev.vwip.cli.Vwip;
import dev.vwip.testkit.TestFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/** Runs what action.yml and .pre-commit-hooks.yaml say, on the classes under test. */
class GateWrappersTest extends GateScenario {
    private final Map<String, String> context = new HashMap<>();
    private Path launcher;
    private String baseBranch = "";

    @BeforeEach
    void commitADoor() throws Exception {
        String java =
                Vwip.process().command().stream().map(word -> "'" + word + "'").collect(Collectors.joining(" "));
        launcher = Files.writeString(directory.resolve("vwip"), "#!/bin/sh\nexec " + java + " \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        repository.write("my schemas/door.xml", OLD).commit().git("tag", "v1");
        repository = repository.cloneTo(directory.resolve("runner"));
        context.put("inputs.vwip", launcher.toString());
        context.put("github.event.repository.default_branch", "main");
    }

    @Test
    void theActionAnnotatesABreakOfThePullRequestsBase() throws Exception {
        baseBranch = "main";
        context.put("github.event.merge_group.base_sha || github.event.before", "HEAD");
        repository.write("my schemas/door.xml", BROKEN).commit();

        Vwip.Result result = action();
        assertThat(result.out()).contains("::error file=", "my schemas/door.xml", "type-changed");
        assertThat(result.status()).isEqualTo(1);
    }

    @Test
    void theFirstPushOfABranchIsComparedWithTheDefaultBranch() throws Exception {
        context.put("github.event.merge_group.base_sha || github.event.before", "0".repeat(40));
        repository.write("my schemas/door.xml", FINE).commit();

        Vwip.Result result = action();
        assertThat(result.out() + result.err()).contains("1.0 -> 1.1: old readers ok");
        assertThat(result.status()).isZero();
    }

    @Test
    void theActionTakesListsAndRunsEveryCheck() throws Exception {
        repository
                .delete("my schemas/door.xml")
                .write("my schemas/other.xml", OTHER)
                .write("vault", "");
        context.putAll(Map.of(
                "inputs.paths",
                " my schemas \r\n\n",
                "inputs.against",
                "v*\nmain\n",
                "inputs.strict",
                "true",
                "inputs.check-format",
                "true"));

        Vwip.Result result = action();
        assertThat(result.out() + result.err())
                .contains("not-formatted", "'v*' stands for v1", "schema-removed", "--strict fails on");
        assertThat(result.status()).isEqualTo(1);
    }

    @Test
    void aMisspeltSwitchStopsTheAction() throws Exception {
        context.put("inputs.strict", "yes");

        Vwip.Result result = action();
        assertThat(result.out()).isEqualTo("::error::the input 'strict' must be true or false\n");
        assertThat(result.status()).isEqualTo(2);
    }

    @Test
    void eachHookRunsAsItIsDefined() throws Exception {
        repository.write("my schemas/door.xml", BROKEN);
        Map<String, Integer> statuses = new HashMap<>();
        for (JsonNode hook : yaml(".pre-commit-hooks.yaml")) {
            List<String> words =
                    new ArrayList<>(List.of(hook.get("entry").asText().split(" ")));
            assertThat(ROOT.resolve(words.set(0, launcher.toString()))).isExecutable();
            hook.get("args").forEach(word -> words.add(word.asText()));
            statuses.put(
                    hook.get("id").asText(),
                    Programs.run(new ProcessBuilder(words)
                                    .directory(repository.top().toFile()))
                            .status());
        }

        assertThat(statuses).isEqualTo(Map.of("vwip-validate", 0, "vwip-compat", 1, "vwip-format", 0));
        assertThat(repository.path("my schemas/door.xml")).content().startsWith("<?xml");
    }

    private Vwip.Result action() throws Exception {
        JsonNode action = yaml("action.yml");
        action.get("inputs")
                .properties()
                .forEach(input -> context.putIfAbsent(
                        "inputs." + input.getKey(),
                        input.getValue().get("default").asText()));
        JsonNode step = action.at("/runs/steps/0");
        ProcessBuilder bash = Programs.command(
                        TestFiles.program("bash"),
                        "-eo",
                        "pipefail",
                        "-c",
                        step.get("run").asText())
                .directory(repository.top().toFile());
        bash.environment().put("GITHUB_ACTION_PATH", ROOT.toString());
        bash.environment().put("GITHUB_BASE_REF", baseBranch);
        for (Map.Entry<String, JsonNode> variable : step.get("env").properties()) {
            String expression = variable.getValue().asText().replaceAll("^\\$\\{\\{ | }}$", "");
            bash.environment().put(variable.getKey(), context.getOrDefault(expression, ""));
        }
        return Programs.run(bash);
    }

    private static JsonNode yaml(String file) throws Exception {
        Object document = new Yaml().load(Files.readString(ROOT.resolve(file)));
        return new ObjectMapper().valueToTree(document);
    }
}
