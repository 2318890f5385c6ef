package dev.vwip.cli.blat;

import static java.util.Objects.requireNonNull;

import dev.vwip.asset.hash.ContentHash;
import dev.vwip.blat.InvalidBlatException;
import dev.vwip.blat.Packer;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "pack",
        header = "Check BLAT XML and compress it to a blob.",
        description = {
            "A blob is standard bzip2: bzip2 -d gives the XML back byte for byte. Every core is used, and the blob is the same whatever their number. Each blob gets a line with the sizes and its SHA-256, in the form that an entity's property takes.",
            "Without -o, crate.xml becomes crate.blat.bz2 beside it. A file with errors gets no blob, and the others are still packed."
        },
        footerHeading = "%nExamples:%n",
        footer = {"  vwip blat pack crate.xml -o crate.blat.bz2", "  vwip blat pack models/ -o assets/"})
final class PackCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE.xml",
            description = "BLAT XML, - for standard input, or a directory of .xml and .blat files.")
    private List<Path> paths;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "BLOB",
            description =
                    "The blob to write, or - for standard output. With several files or a directory, the directory to write into.")
    private @Nullable Path output;

    @Option(names = "--no-validate", description = "Pack any well-formed XML, such as another definition of BLAT.")
    private boolean noValidate;

    @Option(names = "--threads", paramLabel = "N", description = "How many cores to use. Default: all.")
    private int threads = Runtime.getRuntime().availableProcessors();

    private record Job(Path xml, Path blob) {}

    PackCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (threads < 1) {
            throw new ParameterException(spec.commandLine(), "--threads must be at least 1");
        }
        List<Job> jobs = jobs();
        try (Packer packer = new Packer(threads)) {
            return run(jobs, packer);
        }
    }

    private List<Job> jobs() throws IOException {
        List<FileArguments.Input> inputs = FileArguments.expand(paths, FileArguments.XML_ENDINGS);
        Map<Path, Job> jobs = new LinkedHashMap<>();
        for (FileArguments.Input input : inputs) {
            Job job = new Job(input.file(), blobOf(input));
            Job other = jobs.putIfAbsent(job.blob().toAbsolutePath().normalize(), job);
            if (other != null && !other.equals(job)) {
                throw new ParameterException(
                        spec.commandLine(), other.xml() + " and " + job.xml() + " would both become " + job.blob());
            }
        }
        return List.copyOf(jobs.values());
    }

    private Path blobOf(FileArguments.Input input) {
        if (output == null) {
            return Console.isStandard(input.file()) ? input.file() : renamed(input.file());
        }
        if (!writesDirectory(output)) {
            return output;
        }
        if (Console.isStandard(output) || Console.isStandard(input.file()) || Files.isRegularFile(output)) {
            throw new ParameterException(
                    spec.commandLine(), "several inputs must be files, and -o must then be a directory");
        }
        return output.resolve(renamed(input.name()));
    }

    private boolean writesDirectory(Path target) {
        return paths.size() > 1 || Files.isDirectory(paths.get(0)) || Files.isDirectory(target);
    }

    private static Path renamed(Path xml) {
        String name = xml.getFileName().toString();
        int ending =
                FileArguments.ending(xml, FileArguments.XML_ENDINGS).orElse("").length();
        return xml.resolveSibling(name.substring(0, name.length() - ending) + FileArguments.BLOB_ENDING);
    }

    /** A small file is a single piece, so only packing several at once keeps every core busy. */
    private int run(List<Job> jobs, Packer packer) throws IOException, InterruptedException {
        ExecutorService files = Executors.newFixedThreadPool(packer.threads());
        try {
            List<Future<Packer.Packed>> results = jobs.stream()
                    .map(job -> files.submit(() -> pack(job, packer)))
                    .toList();
            boolean allPacked = true;
            for (int i = 0; i < jobs.size(); i++) {
                allPacked &= report(jobs.get(i), results.get(i));
            }
            return allPacked ? Exit.OK : Exit.FINDINGS;
        } finally {
            files.shutdownNow();
            files.awaitTermination(1, TimeUnit.MINUTES);
        }
    }

    private Packer.Packed pack(Job job, Packer packer) throws IOException {
        Packer.Check check = noValidate ? Packer.Check.WELL_FORMED : Packer.Check.BLAT;
        List<Packer.Packed> packed = new ArrayList<>();
        try (InputStream xml = console.open(job.xml())) {
            if (output != null && writesDirectory(output)) {
                Files.createDirectories(requireNonNull(job.blob().getParent()));
            }
            console.write(
                    job.blob(), blob -> packed.add(packer.pack(xml, job.xml().toString(), check, blob)));
        }
        return packed.get(0);
    }

    private boolean report(Job job, Future<Packer.Packed> result) throws IOException, InterruptedException {
        try {
            print(console, job.blob(), result.get());
            return true;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof InvalidBlatException invalid) {
                invalid.diagnostics().forEach(error -> console.err().println(Printable.escape(error + hint(error))));
            } else if (e.getCause() instanceof BadInputException bad) {
                console.complain(String.valueOf(bad.getMessage()));
            } else if (e.getCause() instanceof IOException failure) {
                throw failure;
            } else if (e.getCause() instanceof Error error) {
                throw error;
            } else {
                throw new IllegalStateException(e);
            }
            return false;
        }
    }

    private static String hint(Diagnostic error) {
        return error.rule().equals("not-blat") ? " (--no-validate packs any well-formed XML)" : "";
    }

    /** The line goes to standard error when the blob itself takes standard output. */
    static void print(Console console, Path blob, Packer.Packed packed) throws IOException {
        String line = String.format(
                Locale.ROOT,
                "%s: %d -> %d bytes (%.1f%%) %s%s",
                Printable.escape(blob.toString()),
                packed.xmlBytes(),
                packed.blobBytes(),
                100.0 * packed.blobBytes() / packed.xmlBytes(),
                ContentHash.PREFIX,
                packed.sha256());
        if (Console.isStandard(blob)) {
            console.err().println(line);
        } else {
            console.println(line);
            console.out().flush();
        }
    }
}
