package dev.vwip.cli.blat;

import dev.vwip.blat.Model;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        header = "Write a model as binary glTF.",
        description =
                "Writes glTF 2.0 with the model's meshes, materials, skins and animations. PNG and JPEG textures are embedded, so the result needs no other file. A texture that is not found is left out with a warning; nothing is fetched.",
        footerHeading = "%nExamples:%n",
        footer = "  vwip blat export figure.blat.bz2 -o figure.glb")
final class ExportCommand implements Callable<Integer> {
    private final Console console;

    @Mixin
    private ModelFile input;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT.glb",
            description = "The file to write, or - for standard output.")
    private Path output;

    ExportCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Model model = input.read(console);
        console.write(output, out -> model.writeGlb(out, input.textures(), input.warnings(console)));
        return Exit.OK;
    }
}
