package dev.vwip.cli.blat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.blat.Summary;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.io.text.Printable;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "info",
        header = "Show a model's counts, bounds, joints and clips.",
        description =
                "A mesh that is drawn several times counts once. The bounds are those of the rest pose, in metres.",
        footerHeading = "%nExamples:%n",
        footer = {"  vwip blat info figure.xml", "  vwip blat info crate.blat.bz2 --format json"})
final class InfoCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "FILE", description = "BLAT XML or a blob, or - for standard input.")
    private Path file;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    private Format format = Format.TEXT;

    enum Format {
        TEXT,
        JSON
    }

    InfoCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Summary summary = ModelFile.read(console, file).summary();
        if (format == Format.JSON) {
            // JSON escapes only some of the characters that steer a terminal, and reads our escapes for the rest.
            console.println(Printable.escape(json(summary).toString()));
        } else {
            print(summary);
        }
        return Exit.OK;
    }

    private static ObjectNode json(Summary summary) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("vertices", summary.vertices())
                .put("triangles", summary.triangles())
                .put("joints", summary.joints().size())
                .put("animations", summary.clips().size())
                .put("nodes", summary.nodes())
                .put("meshes", summary.meshes())
                .put("materials", summary.materials())
                .putNull("bounds");
        summary.bounds()
                .ifPresent(bounds ->
                        json.putObject("bounds").putPOJO("min", bounds.min()).putPOJO("max", bounds.max()));
        ArrayNode clips = json.putPOJO("joint_names", summary.joints()).putArray("clips");
        summary.clips()
                .forEach(clip -> clips.addObject()
                        .put("name", clip.name())
                        .put("seconds", clip.seconds())
                        .put("channels", clip.channels())
                        .put("keys", clip.keys()));
        return json;
    }

    private void print(Summary summary) throws IOException {
        row("nodes", summary.nodes());
        row("meshes", summary.meshes());
        row("materials", summary.materials());
        row("vertices", summary.vertices());
        row("triangles", summary.triangles());
        row("bounds", summary.bounds().map(InfoCommand::describe).orElse("none"));
        row(
                "joints",
                summary.joints().size()
                        + (summary.joints().isEmpty() ? "" : ": " + String.join(", ", summary.joints())));
        row("animations", summary.clips().size());
        for (Summary.Clip clip : summary.clips()) {
            row(
                    "",
                    clip.name() + ": " + rounded(clip.seconds()) + " s, " + clip.channels() + " channels, "
                            + clip.keys() + " keys");
        }
    }

    private void row(String label, Object value) throws IOException {
        console.println(String.format(Locale.ROOT, "%-12s%s", label, Printable.escape(value.toString())));
    }

    private static String describe(Summary.Bounds bounds) {
        return axes(i -> bounds.min().get(i), ", ") + " to "
                + axes(i -> bounds.max().get(i), ", ") + " ("
                + axes(i -> (double) bounds.max().get(i) - bounds.min().get(i), " x ") + " m)";
    }

    private static String axes(IntToDoubleFunction value, String separator) {
        return IntStream.range(0, 3)
                .mapToObj(i -> rounded(value.applyAsDouble(i)))
                .collect(Collectors.joining(separator));
    }

    private static String rounded(double value) {
        return BigDecimal.valueOf(value)
                .setScale(4, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }
}
