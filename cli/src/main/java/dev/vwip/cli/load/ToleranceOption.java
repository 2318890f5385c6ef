package dev.vwip.cli.load;

import picocli.CommandLine.Option;

/** By how much a result may be worse than its baseline. */
final class ToleranceOption {
    @Option(
            names = "--tolerance",
            paramLabel = "SHARE",
            converter = Converters.ToTolerance.class,
            description = "By how much a figure may be worse than the baseline's. The default is 10%%.")
    double share = 0.1;
}
