package dev.vwip.cli.capture;

import dev.vwip.asset.AssetStore;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.cli.common.HostPort;
import dev.vwip.cli.common.StopSignal;
import dev.vwip.http.HttpListener;
import dev.vwip.web.viewer.CapturePages;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code vwip capture view}. */
@Command(
        name = "view",
        header = "Show a capture in a browser, as a 3D world with a timeline.",
        description = {
            "Reads the capture, and serves the viewer until Ctrl-C or SIGTERM. Once it is ready, its line of output is:"
                    + " serving http://HOST:PORT/. Open that address in a browser.",
            "",
            "A file that is cut short is shown up to the cut. The viewer masks the secrets that participants join with,"
                    + " but shows all else to anyone who reaches its port."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip capture view testdata/captures/story.pcap",
            "  vwip capture view session.pcap --assets assets --http 127.0.0.1:8080"
        })
final class ViewCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "FILE", description = "A capture, or - for standard input.")
    private Path file;

    @Option(
            names = "--http",
            paramLabel = "HOST:PORT",
            converter = HostPort.Text.class,
            description = "Where to serve the viewer. Default: a free port of 127.0.0.1.")
    private HostPort address = new HostPort("127.0.0.1", 0);

    @Option(
            names = "--assets",
            paramLabel = "DIR",
            description = "The BLAT files that objects name. Without them, objects are plain shapes.")
    private @Nullable Path assets;

    @Mixin
    private PortOption port;

    @Mixin
    private SchemaOption schemas;

    ViewCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        AssetStore store = assets == null ? null : AssetStore.open(assets);
        String name = Console.isStandard(file) ? "standard input" : String.valueOf(file.getFileName());
        try (HttpListener listener = new HttpListener(address.resolve(), null);
                WorldHistory history = new CaptureInput(console, file).history(port.ports(), schemas.tables(console))) {
            new CapturePages(history, name, store).serveOn(listener);
            CompletableFuture<Void> stop = new CompletableFuture<>();
            StopSignal signal = StopSignal.runs(() -> stop.complete(null));
            try (signal) {
                console.println("serving " + listener.url() + "/");
                console.out().flush();
                stop.join();
            }
        }
        return Exit.OK;
    }
}
