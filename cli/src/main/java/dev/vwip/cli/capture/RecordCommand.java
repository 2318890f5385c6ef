package dev.vwip.cli.capture;

import dev.vwip.capture.CaptureFormat;
import dev.vwip.capture.CaptureWriter;
import dev.vwip.capture.RecordingProxy;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.cli.common.HostPort;
import dev.vwip.cli.common.StopSignal;
import dev.vwip.cli.common.UrlText;
import dev.vwip.net.Network;
import dev.vwip.wire.MxpUrl;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code vwip capture record}. */
@Command(
        name = "record",
        header = "Record a bubble's traffic through a UDP proxy, with no root rights.",
        description = {
            "Point participants at the proxy in place of the bubble. It passes every datagram on unchanged, and"
                    + " records it as if it had gone directly. Once it is ready, its first line of output is:"
                    + " listening mxp://HOST:PORT. With -o - that line goes to standard error.",
            "",
            "Ctrl-C or SIGTERM ends it, and the file then appears. A recording holds the secrets that participants"
                    + " join with; `vwip capture decode --redact` removes them."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip capture record mxp://127.0.0.1 --listen 127.0.0.1:1300 -o session.pcap",
            "  vwip capture record mxp://127.0.0.1 --listen 127.0.0.1:1300 -o - |",
            "      vwip capture decode -"
        })
final class RecordCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "URL", converter = UrlText.class, description = "The bubble.")
    private MxpUrl url;

    @Option(
            names = "--listen",
            required = true,
            paramLabel = "HOST:PORT",
            converter = HostPort.Text.class,
            description = "Where participants connect. Port 0 picks a free one.")
    private HostPort listen;

    @Mixin
    private OutputOptions output;

    private volatile @Nullable RecordingProxy proxy;
    private volatile boolean stopped;

    RecordCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        CaptureFormat format = output.format(console, spec.commandLine());
        InetSocketAddress bubble = url.resolve();
        InetSocketAddress front = listen.resolve();
        check(format, bubble, front);
        // The signal is held until the file is in place.
        StopSignal signal = StopSignal.runs(this::stop);
        try (signal) {
            console.write(
                    output.file(),
                    out -> serve(
                            bubble,
                            front,
                            format == CaptureFormat.PCAP ? CaptureWriter.pcap(out) : CaptureWriter.pcapng(out)));
        }
        return Exit.OK;
    }

    private void check(CaptureFormat format, InetSocketAddress bubble, InetSocketAddress front) {
        if (format == CaptureFormat.DAT) {
            throw new ParameterException(
                    spec.commandLine(), "a .dat file holds one datagram; record to pcap or pcapng");
        }
        if (url.secure()) {
            throw new ParameterException(
                    spec.commandLine(),
                    "a proxy cannot read mxps://; record with `bubble serve --record` or the shell's `record`");
        }
        if (bubble.getAddress().isAnyLocalAddress()) {
            throw new ParameterException(spec.commandLine(), "give the bubble's own address, such as mxp://127.0.0.1");
        }
        boolean everywhere =
                front.getAddress().isAnyLocalAddress() && bubble.getAddress().isLoopbackAddress();
        if (front.equals(bubble) || (everywhere && front.getPort() == bubble.getPort())) {
            throw new ParameterException(spec.commandLine(), "--listen needs another port than the bubble's");
        }
    }

    private void serve(InetSocketAddress bubble, InetSocketAddress front, CaptureWriter capture) throws IOException {
        capture.flush(); // A full disk is found before anybody connects.
        RecordingProxy running = new RecordingProxy(bubble, capture, console::complain);
        proxy = running;
        if (stopped) {
            running.stop();
        }
        try (Network network = Network.open()) {
            announce(network.listen(front, running).address());
            RecordingProxy.Totals totals = running.run(node -> network.connect(bubble, node)::close);
            String dropped = totals.dropped() == 0 ? "" : "; " + totals.dropped() + " were dropped at a limit";
            console.complain("recorded " + totals.recorded() + " datagrams" + dropped);
        }
    }

    private void announce(InetSocketAddress address) throws IOException {
        String line = "listening "
                + new MxpUrl(address.getAddress().getHostAddress(), address.getPort(), url.bubble(), url.location());
        if (Console.isStandard(output.file())) {
            console.err().println(line);
        } else {
            console.println(line);
            console.out().flush();
        }
    }

    private void stop() {
        stopped = true;
        RecordingProxy running = proxy;
        if (running != null) {
            running.stop();
        }
    }
}
