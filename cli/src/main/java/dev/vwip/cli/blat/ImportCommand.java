package dev.vwip.cli.blat;

import dev.vwip.blat.ImportOptions;
import dev.vwip.blat.Model;
import dev.vwip.blat.ModelImporter;
import dev.vwip.blat.Packer;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.commons.io.output.UnsynchronizedByteArrayOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "import",
        header = "Convert a COLLADA, X3D, OBJ, glTF or FBX model to BLAT.",
        description =
                "Reads the model through Assimp, with its skins and animations, and turns it to metres with Y up. Whatever BLAT cannot hold, such as cameras, lights and morph targets, is dropped with a warning. A model with no triangles is an error. Nothing is fetched.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip blat import character.dae -o character.xml",
            "  vwip blat import part.obj --scale 0.001 --up z -o part.xml",
            "  vwip blat import crate.fbx --quantise 4 -o crate.blat.bz2"
        })
final class ImportCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "MODEL", description = "A .dae, .x3d, .obj, .gltf, .glb or .fbx file.")
    private Path source;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "The XML to write, or - for standard output. A name that ends in .bz2 gets a blob.")
    private Path output;

    @Option(
            names = {"--quantise", "--quantize"},
            paramLabel = "DECIMALS",
            description =
                    "Round the numbers of vertices to 1 to 9 decimal places, for a smaller blob, and report the worst error. Default: keep every digit.")
    private @Nullable Integer decimals;

    @Option(
            names = "--scale",
            paramLabel = "FACTOR",
            description = "Multiply every length, after the file's own unit: 0.01 for an OBJ in centimetres.")
    private double scale = 1;

    @Option(
            names = "--up",
            paramLabel = "x|y|z",
            description = "The axis that points up in the file. Default: the one that it names, or else y.")
    private ImportOptions.@Nullable UpAxis up;

    ImportCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (decimals != null && (decimals < 1 || decimals > 9)) {
            throw new ParameterException(spec.commandLine(), "--quantise takes 1 to 9 decimal places");
        }
        if (Console.isStandard(source)) {
            throw new ParameterException(
                    spec.commandLine(),
                    "MODEL must be a file: its name tells its format, and where its other files are");
        }
        Model exact = ModelImporter.readIsolated(
                source, options(), warning -> console.complain(source + ": warning: " + warning));
        Model model = decimals == null ? exact : quantised(exact, decimals);
        if (FileArguments.ending(output, List.of(".bz2")).isPresent()) {
            pack(model);
        } else {
            console.write(output, model::writeXml);
        }
        return Exit.OK;
    }

    private ImportOptions options() {
        try {
            ImportOptions scaled = ImportOptions.NONE.withScale(scale);
            return up == null ? scaled : scaled.withUp(up);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), "--scale: " + e.getMessage());
        }
    }

    private Model quantised(Model exact, int places) {
        Model.Quantised result = exact.quantise(places);
        console.err()
                .printf(
                        Locale.ROOT,
                        "quantised; worst error: position %.2g m, normal %.2g degrees, texture coordinate %.2g, colour %.2g, weight %.2g%n",
                        result.positionMetres(),
                        result.normalDegrees(),
                        result.texcoord(),
                        result.colour(),
                        result.weight());
        return result.model();
    }

    private void pack(Model model) throws IOException {
        UnsynchronizedByteArrayOutputStream xml =
                UnsynchronizedByteArrayOutputStream.builder().get();
        model.writeXml(xml);
        List<Packer.Packed> packed = new ArrayList<>();
        try (Packer packer = new Packer()) {
            console.write(
                    output,
                    blob -> packed.add(packer.pack(xml.toInputStream(), source.toString(), Packer.Check.BLAT, blob)));
        }
        PackCommand.print(console, output, packed.get(0));
    }
}
