package dev.vwip.script.commands;

import static dev.vwip.io.text.Plural.counted;
import static dev.vwip.script.syntax.Param.argument;
import static dev.vwip.script.syntax.Param.flag;
import static dev.vwip.script.syntax.Param.option;
import static dev.vwip.script.syntax.Signature.signature;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.diagnostic.Report;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.OutputFile;
import dev.vwip.schema.Property;
import dev.vwip.schema.Type;
import dev.vwip.schema.Validator;
import dev.vwip.script.Tone;
import dev.vwip.script.attributes.ValuePaths;
import dev.vwip.script.render.ObjectText;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.runtime.Command;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.ScriptSource;
import dev.vwip.script.syntax.ValueType;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The commands about schemas and assets. */
final class FileCommands {
    private static final Param<String> FILES = argument(ValueType.FILE).repeated();
    private static final Param<String> INTERFACES =
            option("--interfaces", ValueType.FILE, "a folder of interface documents");
    private static final Param<Boolean> STRICT = flag("--strict", "fail on warnings too");
    private static final Param<String> PROPERTY =
            argument(ValueType.PROPERTY_NAME).optional();
    private static final Param<String> OUTPUT =
            option("--output", ValueType.FILE, "copy it from the cache to this file");
    private static final Param<Boolean> ANYWHERE =
            flag("--anywhere", "follow a URL that is not below the bubble's asset address");

    static final List<Command> ALL = List.of(
            Command.instant(
                    signature(
                                    "validate",
                                    "Check schemas, as vwip schema validate does.",
                                    "validate prop.xml",
                                    FILES,
                                    INTERFACES,
                                    STRICT)
                            .needingFacilities(),
                    FileCommands::validate),
            Command.of(
                    signature(
                                    "fetch",
                                    "Fetch an object's mesh, or the asset that another property names, into the cache.",
                                    "fetch crate mesh --output crate.blat.bz2",
                                    ObjectCommands.OBJECT,
                                    PROPERTY,
                                    OUTPUT,
                                    ANYWHERE)
                            .needingFacilities(),
                    FileCommands::fetch));

    private FileCommands() {}

    private static void validate(Call call) throws IOException {
        var unused = call.facilities();
        Validator validator = new Validator();
        for (String file : call.all(FILES)) {
            validator.add(call.source().find(file));
        }
        for (String folder : call.all(INTERFACES)) {
            validator.addInterfaces(call.source().find(folder));
        }
        Report report = validator.report(call.has(STRICT));
        call.task.catchUp();
        report.diagnostics().forEach(finding -> call.print(Tone.PROBLEM, finding.toString()));
        if (report.failed()) {
            throw new BadInputException(report.summary());
        }
        call.print("validated " + report.summary());
    }

    private static CompletableFuture<?> fetch(Call call) {
        Snapshot object = call.inView(call.get(ObjectCommands.OBJECT));
        JsonNode value = ValuePaths.require(object, call.find(PROPERTY).orElseGet(() -> assetProperty(object)));
        if (!value.isTextual()) {
            throw new BadInputException(value + " is not the name of an asset");
        }
        String address = call.participant().bubble().assetUrl();
        return call.request(call.facilities().fetch(address, value.asText(), call.has(ANYWHERE)))
                .thenAccept(cached -> deliver(call, value.asText(), cached));
    }

    /** The first mesh that has a value, or else the first animation. */
    private static String assetProperty(Snapshot object) {
        List<Property> properties =
                ObjectCommands.tableOf(object).schema().root().allProperties();
        return Stream.of(Type.Plain.MESH, Type.Plain.ANIMATION)
                .flatMap(type -> properties.stream().filter(property -> property.type() == type))
                .map(Property::name)
                .filter(object.state()::has)
                .findFirst()
                .orElseThrow(() -> new BadInputException("'" + ObjectText.name(object) + "' has no mesh or animation"));
    }

    private static void deliver(Call call, String name, Path cached) {
        try {
            Optional<Path> output = call.find(OUTPUT).map(ScriptSource::path);
            if (output.isPresent()) {
                try (OutputFile copy = OutputFile.create(output.get())) {
                    Files.copy(cached, copy.stream());
                    copy.commit();
                }
            }
            call.print(
                    "fetched " + name + " (" + counted(Files.size(cached), "byte") + ") to " + output.orElse(cached));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
