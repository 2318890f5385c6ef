package dev.vwip.cli.bubble;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.cli.common.HostPort;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** {@code vwip bubble grid}. */
@Command(
        name = "grid",
        header = "Run linked bubbles that cover an area with no gap.",
        description = {
            "The cells are cubes, in columns along x and rows along z, and each has a bubble that reaches its corners. Once"
                    + " all are linked, it prints each bubble's listening and serving lines, and then its centre and range.",
            "The options of bubble serve that are not listed here go in the file of --config, and hold for every cell."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip bubble grid --cells 2x2",
            "  vwip bubble grid --cells 3x1 --cell-size 200 --data world --config bubble.yaml",
            "  vwip bubble grid --cells 2x2 --kubernetes --image vwip:1 | kubectl apply -f -"
        })
final class GridCommand implements Callable<Integer> {
    private static final int MAX_CELLS = 64;
    private static final float DEFAULT_SIDE = 1000;

    /** The options that are the grid's own, and no bubble's. */
    private static final List<String> OWN =
            List.of("--cells", "--cell-size", "--config", "--kubernetes", "--image", "--volume-size");

    /** The options that cannot be the same for several bubbles, or that would keep them from linking. */
    private static final List<String> UNSHARED = List.of(
            "--id",
            "--link",
            "--link-port",
            "--record",
            "--asset-url",
            "--secure-url",
            "--trust-links",
            "--no-loopback-links");

    record Cells(int columns, int rows) {}

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--cells",
            paramLabel = "COLUMNSxROWS",
            converter = CellsText.class,
            description = "The grid's shape, of 64 cells at most. Default: 2x2.")
    private Cells cells = new Cells(2, 2);

    @Option(
            names = "--cell-size",
            paramLabel = "M",
            converter = BubbleOptions.Metres.class,
            description =
                    "The side of a cell in metres. Default: the most that the range of --config covers, or else 1000.")
    private @Nullable Float side;

    @Option(names = "--config", paramLabel = "FILE", description = "Options of bubble serve for every cell, as YAML.")
    private @Nullable Path config;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The bubbles are NAME-0, NAME-1 and so on, row by row. Default: bubble.")
    @SuppressWarnings("UnusedVariable") // It reaches the cells as it was typed, as do the next three.
    private @Nullable String name;

    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            converter = HostPort.Text.class,
            description = "The first cell's UDP address. The others take the next ports, and port 0 picks free ones."
                    + " Default: 127.0.0.1:1253.")
    @SuppressWarnings("UnusedVariable")
    private @Nullable HostPort listen;

    @Option(
            names = "--http",
            paramLabel = "HOST:PORT",
            converter = HostPort.Text.class,
            description = "The first cell's HTTP address. The others take the next ports.")
    @SuppressWarnings("UnusedVariable")
    private @Nullable HostPort http;

    @Option(names = "--data", paramLabel = "DIR", description = "Keep the cells' worlds in DIR/0, DIR/1 and so on.")
    @SuppressWarnings("UnusedVariable")
    private @Nullable Path data;

    @Option(
            names = "--kubernetes",
            description =
                    "Run nothing, and print the grid as a StatefulSet and its Services. The pods have addresses and"
                            + " volumes of their own, in place of --listen, --http and --data.")
    private boolean kubernetes;

    @Option(
            names = "--image",
            paramLabel = "IMAGE",
            description = "With --kubernetes, the container image. Default: ${DEFAULT-VALUE}.")
    private String image = "vwip:latest";

    @Option(
            names = "--volume-size",
            paramLabel = "SIZE",
            description = "With --kubernetes, the size of each bubble's volume. Default: ${DEFAULT-VALUE}.")
    private String volumeSize = "1Gi";

    private final Console console;

    GridCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        ParseResult typed = spec.commandLine().getParseResult();
        ConfigFile file = ConfigFile.read(config, console);
        ServeArguments shared = file.arguments().overriddenBy(typed);
        for (String option : OWN) {
            shared = shared.without(option);
        }
        try {
            run(shared, typed);
        } catch (ParameterException e) {
            throw file.locate(e, typed);
        }
        return Exit.OK;
    }

    private void run(ServeArguments shared, ParseResult typed) throws IOException {
        for (String option : UNSHARED) {
            require(!shared.has(option), option + " is for a single bubble, and cannot be given to a grid");
        }
        for (String option : List.of("--image", "--volume-size")) {
            require(kubernetes || !typed.hasMatchedOption(option), option + " needs --kubernetes");
        }
        GridLayout layout = layout(shared);
        require(
                layout.side() >= 1 && layout.side() <= 1e5,
                (side == null ? "--range" : "--cell-size") + " must make a cell of 1 to 100,000 metres");
        String prefix = shared.find("--name").orElse("bubble");
        if (kubernetes) {
            console.println(
                    new GridManifest(layout, prefix, shared, spec.commandLine()).text(image, volumeSize, console));
        } else {
            new LocalGrid(layout, prefix, shared, spec.commandLine()).run(console);
        }
    }

    private GridLayout layout(ServeArguments shared) {
        BubbleOptions.Metres metres = new BubbleOptions.Metres();
        float awareness = shared.find("--awareness").map(metres::convert).orElse(BubbleOptions.DEFAULT_AWARENESS);
        Optional<Float> range = shared.find("--range").map(metres::convert);
        return side == null && range.isPresent()
                ? GridLayout.ofRange(cells.columns(), cells.rows(), range.get(), awareness)
                : GridLayout.ofSide(cells.columns(), cells.rows(), side == null ? DEFAULT_SIDE : side, awareness);
    }

    private void require(boolean met, String complaint) {
        if (!met) {
            throw new ParameterException(spec.commandLine(), complaint);
        }
    }

    static final class CellsText implements ITypeConverter<Cells> {
        private static final Pattern FORM = Pattern.compile("\\s*([1-9]\\d{0,3})\\s*[xX×]\\s*([1-9]\\d{0,3})\\s*");

        @Override
        public Cells convert(String text) {
            Matcher parts = FORM.matcher(text);
            if (!parts.matches()) {
                throw new TypeConversionException("'" + text + "' is not COLUMNSxROWS, such as 2x2");
            }
            Cells cells = new Cells(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
            if (cells.columns() * cells.rows() > MAX_CELLS) {
                throw new TypeConversionException("a grid has at most " + MAX_CELLS + " cells");
            }
            return cells;
        }
    }
}
