package dev.vwip.cli.bubble;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.vwip.cli.common.Console;
import dev.vwip.io.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/**
 * A grid as a StatefulSet. Each pod has a Service of its own, because a bubble looks a neighbour's name up only once, and a
 * pod's address changes when it is made again.
 */
final class GridManifest {
    private static final Pattern BLANK = Pattern.compile("@([a-z]+)@");

    /** Where the pods find the files that these options name: in a Secret, or in the image. */
    private static final List<String> SECRET_FILES = List.of("--users", "--certificate", "--key", "--trust");

    private static final List<String> IMAGE_FILES = List.of("--plugin", "--script", "--assets", "--schemas");

    /** The addresses that a cluster may give its pods. */
    private static final List<String> PRIVATE_SUBNETS =
            List.of("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10");

    private final GridLayout layout;
    private final String name;
    private final ServeArguments shared;
    private final CommandLine command;

    /** The local file that each path in a pod stands for. */
    private final Map<String, String> sources = new LinkedHashMap<>();

    GridManifest(GridLayout layout, String name, ServeArguments shared, CommandLine command) {
        this.layout = layout;
        this.name = name;
        this.shared = shared;
        this.command = command;
    }

    String text(String image, String volumeSize, Console console) throws IOException {
        require(
                name.matches("[a-z]([-a-z0-9]{0,35}[a-z0-9])?"),
                "--name must suit Kubernetes: up to 37 lower-case letters, digits and hyphens, with a letter first");
        require(image.matches("\\w[-\\w./:@]*"), "--image must be an image's name, such as vwip:1");
        require(volumeSize.matches("[1-9]\\d{0,8}[MGT]i?"), "--volume-size must be a size such as 500Mi or 10Gi");
        ServeArguments common = common();
        ServeCommand.of(arguments(0, common), console).check();
        Map<String, String> values = Map.of(
                "name",
                name,
                "replicas",
                String.valueOf(layout.size()),
                "image",
                image,
                "storage",
                volumeSize,
                "scheme",
                shared.has("--certificate") ? "HTTPS" : "HTTP",
                "optional",
                String.valueOf(SECRET_FILES.stream().noneMatch(shared::has)),
                "notes",
                notes(),
                "cases",
                IntStream.range(0, layout.size())
                        .mapToObj(cell -> shellCase(cell, arguments(cell, common)))
                        .collect(joining("\n" + " ".repeat(14))));
        StringBuilder text = new StringBuilder(fill("grid.yaml", values));
        for (int cell = 0; cell < layout.size(); cell++) {
            text.append(fill("cell.yaml", Map.of("name", name, "pod", pod(cell))));
        }
        return text.toString().stripTrailing();
    }

    private ServeArguments common() {
        ServeArguments common = shared.with("--listen", "0.0.0.0:1253")
                .with("--http", "0.0.0.0:8080")
                .with("--data", "/var/lib/vwip/world");
        if (shared.has("--listen-secure")) {
            common = common.with("--listen-secure", "0.0.0.0:1254");
        }
        if (!shared.has("--allow-link")) {
            common = common.with("--allow-link", PRIVATE_SUBNETS);
        }
        return moved(moved(common, SECRET_FILES, "/etc/vwip/"), IMAGE_FILES, "/srv/vwip/");
    }

    private ServeArguments moved(ServeArguments arguments, List<String> options, String folder) {
        ServeArguments result = arguments;
        for (String option : options) {
            result = result.without(option);
            for (String file : arguments.all(option)) {
                String inPod =
                        folder + Path.of(file).toAbsolutePath().normalize().getFileName();
                require(
                        sources.computeIfAbsent(inPod, path -> file).equals(file),
                        option + " names a second file that would be " + inPod + " in a pod; rename one");
                result = result.adding(option, inPod);
            }
        }
        return result;
    }

    private ServeArguments arguments(int cell, ServeArguments common) {
        ServeArguments own = common.with("--name", pod(cell));
        if (own.has("--assets")) {
            String scheme = own.has("--certificate") ? "https" : "http";
            own = own.with("--asset-url", scheme + "://" + pod(cell) + ":8080/assets/");
        }
        if (own.has("--listen-secure")) {
            own = own.with("--secure-url", "mxps://" + pod(cell) + ":1254");
        }
        return layout.place(cell, own, other -> "mxp://" + pod(other) + ":1253");
    }

    private String pod(int cell) {
        return name + "-" + cell;
    }

    private String shellCase(int cell, ServeArguments arguments) {
        return pod(cell) + ") exec vwip bubble serve "
                + arguments.words().stream().map(this::quoted).collect(joining(" ")) + " ;;";
    }

    /** Kubernetes expands {@code $(NAME)} before the shell sees it, and reads {@code $$} as a dollar. */
    private String quoted(String word) {
        require(Printable.escape(word).equals(word), word + " has a control character, which a manifest cannot hold");
        return word.matches("[-\\w./:@,=]+")
                ? word
                : "'" + word.replace("'", "'\\''").replace("$", "$$") + "'";
    }

    private String notes() {
        StringBuilder notes = new StringBuilder();
        for (int cell = 0; cell < layout.size(); cell++) {
            notes.append("\n#   " + pod(cell) + " " + layout.describe(cell));
        }
        sources.forEach((inPod, file) -> notes.append("\n# "
                + Printable.escape(
                        inPod.startsWith("/etc/")
                                ? "The Secret " + name + " must hold " + file + " under the key "
                                        + Path.of(inPod).getFileName()
                                : "The image must hold " + file + " as " + inPod)));
        return notes.toString();
    }

    private static String fill(String template, Map<String, String> values) throws IOException {
        try (InputStream text = Objects.requireNonNull(GridManifest.class.getResourceAsStream(template))) {
            return BLANK.matcher(new String(text.readAllBytes(), UTF_8))
                    .replaceAll(blank -> Matcher.quoteReplacement(Objects.requireNonNull(values.get(blank.group(1)))));
        }
    }

    private void require(boolean met, String complaint) {
        if (!met) {
            throw new ParameterException(command, complaint);
        }
    }
}
