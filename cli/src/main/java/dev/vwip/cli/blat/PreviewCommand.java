package dev.vwip.cli.blat;

import dev.vwip.blat.Model;
import dev.vwip.blat.View;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "preview",
        header = "Draw a model as a shaded PNG.",
        description =
                "Needs no display. It draws the rest pose or, with --clip or --time, a moment of an animation. The camera frames the whole clip, so pictures of one clip line up.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip blat preview crate.blat.bz2 -o crate.png",
            "  vwip blat preview figure.xml --clip wave --time 0.5 --yaw 0 -o wave.png"
        })
final class PreviewCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    private CommandSpec spec;

    @Mixin
    private ModelFile input;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT.png",
            description = "The file to write, or - for standard output.")
    private Path output;

    @Option(
            names = "--clip",
            paramLabel = "NAME",
            description = "The animation to pose the model by. Default with --time: the first.")
    private @Nullable String clip;

    @Option(
            names = "--time",
            paramLabel = "SECONDS",
            description = "The moment of the clip, such as 0.5, 0.5s or 500ms. Default: 0.")
    private @Nullable String time;

    @Option(
            names = "--size",
            paramLabel = "WxH",
            description = "Pixels, as 800x600, or one number for a square. Default: ${DEFAULT-VALUE}.")
    private String size = String.valueOf(View.DEFAULT.width());

    @Option(
            names = "--yaw",
            paramLabel = "DEGREES",
            description = "0 looks from +Z, at the front, and 90 from +X. Default: ${DEFAULT-VALUE}.")
    private double yaw = View.DEFAULT.yawDegrees();

    @Option(
            names = "--pitch",
            paramLabel = "DEGREES",
            description = "0 is level, and 90 looks straight down. Default: ${DEFAULT-VALUE}.")
    private double pitch = View.DEFAULT.pitchDegrees();

    PreviewCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        View asked = view(clip);
        Model model = input.read(console);
        View view = clip == null && time != null ? view(firstClip(model)) : asked;
        console.write(output, out -> model.writePng(out, view, input.textures(), input.warnings(console)));
        return Exit.OK;
    }

    private static String firstClip(Model model) {
        return model.summary().clips().stream()
                .findFirst()
                .orElseThrow(() -> new BadInputException("--time needs a clip, and the model has none"))
                .name();
    }

    private View view(@Nullable String shown) {
        Matcher sides = match("--size", size, "(\\d{1,9})(?:x(\\d{1,9}))?", "640 or 800x600");
        Matcher moment =
                match("--time", time == null ? "0" : time, "(\\d+\\.?\\d*|\\.\\d+)(m?)s?", "0.5, 0.5s or 500ms");
        double seconds = Double.parseDouble(moment.group(1)) / (moment.group(2).isEmpty() ? 1 : 1000);
        try {
            return new View(
                    Integer.parseInt(sides.group(1)),
                    Integer.parseInt(sides.group(sides.group(2) == null ? 1 : 2)),
                    yaw,
                    pitch,
                    shown,
                    seconds);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    private Matcher match(String option, String value, String form, String examples) {
        Matcher matcher = Pattern.compile(form).matcher(value);
        if (!matcher.matches() || value.endsWith("m")) {
            throw new ParameterException(
                    spec.commandLine(), option + " takes a value such as " + examples + ", not '" + value + "'");
        }
        return matcher;
    }
}
