package dev.vwip.cli.bubble;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.capture.RecordingNode;
import dev.vwip.cli.common.HostPort;
import dev.vwip.io.text.Printable;
import dev.vwip.net.BubbleHttp;
import dev.vwip.net.Endpoint;
import dev.vwip.net.Network;
import dev.vwip.net.ShellHost;
import dev.vwip.net.Tls;
import dev.vwip.script.Screen;
import dev.vwip.script.Tone;
import dev.vwip.wire.MxpUrl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The bubble that the shell starts when it is given no URL. */
final class LocalBubble implements AutoCloseable {
    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            converter = HostPort.Text.class,
            description = "The local bubble's address. Default: a free port of 127.0.0.1.")
    private HostPort listen = new HostPort("127.0.0.1", 0);

    @Mixin
    private BubbleOptions shape;

    @Mixin
    private HttpOptions http;

    private @Nullable Network network;
    private volatile @Nullable BubbleHttp pages;
    private @Nullable Bubble running;

    void check(CommandLine command) throws IOException {
        http.check(command);
    }

    /** Starts the bubble, says where it is, and gives the settings for joining it. */
    ShellHost.Settings start(Screen screen, Tls tls) throws IOException {
        BubbleConfig config = shape.config();
        pages = http.bind(config, null, 1, line -> screen.print(Tone.PROBLEM, Printable.escape(line)));
        Bubble bubble = new Bubble(config);
        RecordingNode recorder = new RecordingNode(bubble);
        network = Network.open().tls(tls).log(line -> screen.print(Tone.PROBLEM, Printable.escape(line)));
        Endpoint endpoint = network.listen(listen.resolve(), recorder);
        InetSocketAddress address = endpoint.address();
        running = bubble;
        screen.print(Tone.RESULT, "listening " + MxpUrl.of(address, bubble.id()));
        if (pages != null) {
            pages.serve(bubble, http.openAssets(), endpoint);
            screen.print(Tone.RESULT, "serving " + pages.url() + "/");
        }
        if (!address.getAddress().isLoopbackAddress()) {
            screen.print(Tone.PROBLEM, "MXP is not encrypted, and anyone who reaches this port may join");
        }
        return settings(bubble, recorder, address, screen).viewer(() -> viewer(bubble, endpoint));
    }

    /** Without {@code --http}, the pages are served on loopback once they are asked for. */
    private String viewer(Bubble bubble, Endpoint endpoint) {
        if (pages == null) {
            try {
                pages = BubbleHttp.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            pages.serve(bubble, null, endpoint);
        }
        return pages.url() + "/";
    }

    /** How a script joins a bubble of this process that listens at an address. */
    static ShellHost.Settings settings(
            Bubble bubble, RecordingNode recorder, InetSocketAddress address, Screen screen) {
        InetSocketAddress reachable = address.getAddress().isAnyLocalAddress()
                ? new InetSocketAddress(InetAddress.getLoopbackAddress(), address.getPort())
                : address;
        return new ShellHost.Settings(MxpUrl.of(reachable, bubble.id()), screen).local(bubble, recorder);
    }

    @Override
    public void close() {
        if (running != null) {
            running.stop().completeOnTimeout(null, 5, TimeUnit.SECONDS).join();
        }
        Optional.ofNullable(pages).ifPresent(BubbleHttp::close);
        Optional.ofNullable(network).ifPresent(Network::close);
    }
}
