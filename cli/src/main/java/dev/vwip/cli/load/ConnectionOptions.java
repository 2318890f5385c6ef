package dev.vwip.cli.load;

import dev.vwip.cli.common.TimeText;
import dev.vwip.load.Impairment;
import dev.vwip.load.LoadOptions;
import java.time.Duration;
import picocli.CommandLine.Option;

/** How participants reach the bubble. */
final class ConnectionOptions {
    @Option(names = "--plain", description = "Speak bare MXP 0.5, as any server does, without the extension.")
    private boolean plain;

    @Option(
            names = "--dotnet-ids",
            description = "Take the URL's bubble id as .NET prints it, as the C# reference does.")
    private boolean dotNetIds;

    @Option(
            names = "--as",
            paramLabel = "PREFIX",
            description = "Join as PREFIX-1, PREFIX-2 and so on, with the password in VWIP_SECRET if that is set."
                    + " By default the prefix is new for each run.")
    private String prefix = "";

    @Option(
            names = "--loss",
            paramLabel = "SHARE",
            converter = Converters.ToShare.class,
            description = "Drop this share of datagrams in each direction, such as 2%% or 0.02.")
    private double loss;

    @Option(
            names = "--delay",
            paramLabel = "TIME",
            converter = TimeText.class,
            description = "Hold each datagram for this long, in each direction.")
    private Duration delay = Duration.ZERO;

    @Option(
            names = "--jitter",
            paramLabel = "TIME",
            converter = TimeText.class,
            description = "Hold each datagram for up to this much longer, at random.")
    private Duration jitter = Duration.ZERO;

    @Option(
            names = "--join-timeout",
            paramLabel = "TIME",
            converter = TimeText.class,
            description = "How long one participant's join may take before it counts as failed. The default is 30s.")
    private Duration joinTimeout = Duration.ofSeconds(30);

    /** Throws {@link IllegalArgumentException} where an option is out of range. */
    LoadOptions options() {
        return new LoadOptions()
                .plain(plain)
                .dotNetIds(dotNetIds)
                .joinTimeout(joinTimeout)
                .prefix(prefix)
                .secret(prefix.isEmpty() ? "" : System.getenv().getOrDefault("VWIP_SECRET", ""))
                .impairment(new Impairment(loss, delay, jitter));
    }
}
