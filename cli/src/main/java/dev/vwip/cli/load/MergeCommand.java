package dev.vwip.cli.load;

import dev.vwip.cli.common.Console;
import dev.vwip.io.BadInputException;
import dev.vwip.load.LoadResult;
import dev.vwip.load.Shard;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code vwip load merge}. */
@Command(
        name = "merge",
        header = "Add up the results of shards.",
        description = {
            "Adds the counts and the histograms of runs that went on side by side, so that percentiles are those of"
                    + " all samples together. The runs' thresholds are judged again on the sum, with any given here."
                    + " With one file it judges that again, or makes its report.",
            "",
            "Latency and delivery count pairs of participants within one shard, since machines share no clock."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip load merge shard-*.json --report all.html",
            "  vwip load merge result.json --threshold 'latency.p99.9<250ms'"
        })
final class MergeCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(
            paramLabel = "RESULT",
            arity = "1..*",
            description = "The JSON of `vwip load run` or of an earlier merge, or - for standard input.")
    private List<Path> files;

    @Spec
    private CommandSpec spec;

    @Mixin
    private ResultOptions results;

    MergeCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        LoadResult sum = read(files.get(0));
        for (Path file : files.subList(1, files.size())) {
            LoadResult next = read(file);
            try {
                sum = sum.merge(next);
            } catch (BadInputException e) {
                throw new BadInputException(file + ": " + e.getMessage(), e);
            }
        }
        try {
            results.readBaseline(console);
            sum = sum.withThresholds(results.thresholds());
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), String.valueOf(e.getMessage()));
        }
        int status = results.deliver(sum, console);
        warnOfLoneShard(sum.shards());
        return status;
    }

    /** A sum warns of its own gaps. One shard does not, since that is all that its run was asked for. */
    private void warnOfLoneShard(List<Shard> shards) {
        if (shards.size() == 1 && shards.get(0).count() > 1) {
            console.complain("warning: only 1 of " + shards.get(0).count() + " shards is here");
        }
    }

    private LoadResult read(Path file) throws IOException {
        return ResultOptions.read(file, console);
    }
}
