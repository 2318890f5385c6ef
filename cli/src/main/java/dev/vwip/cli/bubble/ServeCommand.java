package dev.vwip.cli.bubble;

import dev.vwip.asset.AssetStore;
import dev.vwip.bubble.Authenticator;
import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.capture.CaptureFormat;
import dev.vwip.capture.RecordingNode;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.cli.common.HostPort;
import dev.vwip.cli.common.StopSignal;
import dev.vwip.net.BubbleHttp;
import dev.vwip.net.Endpoint;
import dev.vwip.net.Network;
import dev.vwip.net.PasswordChecks;
import dev.vwip.net.Tls;
import dev.vwip.net.Transport;
import dev.vwip.recording.ServerRecording;
import dev.vwip.rules.Plugin;
import dev.vwip.store.Store;
import dev.vwip.transport.Node;
import dev.vwip.wire.MxpUrl;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code vwip bubble serve}. */
@Command(
        name = "serve",
        header = "Run a bubble: a server for a piece of a virtual world.",
        description = {
            "Once it is ready, its first line of output is: listening mxp://HOST:PORT/ID. With --http a second line gives"
                    + " that address, and a later one names the transport in use. Joins, leaves and links are logged to standard error.",
            "SIGINT and SIGTERM make it take leave of its peers, finish the recording and exit with status 0.",
            "mxp:// is not encrypted: anyone on the path can read and forge its traffic, passwords included. With"
                    + " --listen-secure the bubble also serves mxps://, which is, and prints a listening line for that too."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip bubble serve",
            "  vwip bubble serve --listen 127.0.0.1:0 --record session.pcap",
            "  vwip bubble serve --data world --users users.txt",
            "  vwip bubble serve --listen 127.0.0.1:1300 --link mxp://127.0.0.1:1253@-1500,0,0",
            "  vwip bubble serve --listen-secure 0.0.0.0:1254 --certificate chain.pem --key key.pem",
            "  vwip bubble serve --users users.txt --http 127.0.0.1:8080 --assets assets --plugin health.jar"
        })
final class ServeCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            converter = HostPort.Text.class,
            description =
                    "The UDP address for participants and links. Port 0 picks a free one. Default: 127.0.0.1:1253.")
    private HostPort listen = new HostPort("127.0.0.1", MxpUrl.DEFAULT_PORT);

    @Mixin
    private SecureOptions secure;

    @Mixin
    private BubbleOptions shape;

    @Mixin
    private LinkOptions links;

    @Option(
            names = "--users",
            paramLabel = "FILE",
            description = "Admit only the users of this file; see vwip bubble user add.")
    private @Nullable Path users;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description =
                    "Keep the bubble's id, its persistent objects, users' records and bans in this folder, which is made if it is missing.")
    private @Nullable Path data;

    @Option(
            names = "--record",
            paramLabel = "FILE",
            description = "Record every datagram, passwords included, as pcap, or as pcapng if the name ends so."
                    + " An earlier NAME.pcap is kept as NAME.1.pcap, or under the next free number.")
    private @Nullable Path record;

    @Mixin
    private HttpOptions http;

    @Option(
            names = "--plugin",
            paramLabel = "JAR",
            description = "Run the metadata systems and the rules of this jar. May be repeated.")
    private List<Path> plugins = new ArrayList<>();

    @Option(
            names = "--transport",
            paramLabel = "KIND",
            description = "offload (the default), epoll or nio. Each falls back to the next where the system lacks it.")
    private Transport transport = Transport.OFFLOAD;

    @Mixin
    private LimitOptions limits;

    @Mixin
    private ServeScript script;

    private final Console console;
    private final CompletableFuture<Void> stop = new CompletableFuture<>();

    ServeCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        check();
        script.load();
        BubbleConfig config = config();
        Tls tls = secure.configure(config);
        AssetStore assets = http.openAssets();
        StopSignal signal = StopSignal.runs(() -> stop.complete(null));
        try (signal;
                Store store = data == null ? null : shape.openStore(data);
                ServerLog log = new ServerLog(console.err());
                PasswordChecks passwords = users == null ? null : PasswordChecks.open(users, log);
                BubbleHttp pages = http.bind(config, secure.hasCertificate() ? tls : null, console::complain)) {
            if (store != null) {
                store.configure(config);
            }
            Bubble bubble = new Bubble(config.log(log)
                    .authenticator(script.admittedBy(passwords == null ? Authenticator.OPEN : passwords)));
            serve(bubble, tls, pages, assets, log);
        }
        return Exit.OK;
    }

    private void check() throws IOException {
        http.check(spec.commandLine());
        secure.check(spec.commandLine(), http.isGiven() || links.hasSecure());
        if (record != null && CaptureFormat.of(record) == CaptureFormat.DAT) {
            throw new ParameterException(
                    spec.commandLine(), "a .dat file holds one datagram; record to pcap or pcapng");
        }
        if (record != null && Console.isStandard(record)) {
            throw new ParameterException(
                    spec.commandLine(), "--record needs a file, since standard output has the bubble's address");
        }
    }

    private BubbleConfig config() throws IOException {
        BubbleConfig config = limits.configure(shape.config());
        links.configure(config);
        for (Path jar : plugins) {
            config.plugin(Plugin.load(jar));
        }
        return config;
    }

    /** The ports are taken before the recording is opened, so that a second bubble cannot move the first one's. */
    private void serve(Bubble bubble, Tls tls, @Nullable BubbleHttp pages, @Nullable AssetStore assets, ServerLog log)
            throws IOException {
        RecordingNode scripted = new RecordingNode(bubble);
        Node node = script.isGiven() ? scripted : bubble;
        RecordingNode recorder = new RecordingNode(node);
        try (Network network = Network.open(1, transport).tls(tls).log(log);
                Endpoint endpoint = network.listen(listen.resolve(), record == null ? node : recorder)) {
            Optional<MxpUrl> secureUrl =
                    secure.listen(bubble, endpoint, limits.limits().connections());
            ServerRecording recording = record == null ? null : ServerRecording.start(record, recorder, log);
            Closeable farewell = () ->
                    bubble.stop().completeOnTimeout(null, 5, TimeUnit.SECONDS).join();
            try (recording;
                    farewell) {
                links.open(bubble, endpoint);
                if (pages != null) {
                    pages.login(users != null).serve(bubble, assets, endpoint);
                }
                announce(MxpUrl.of(endpoint.address(), bubble.id()), secureUrl, network, endpoint, pages);
                warn(endpoint.address(), tls);
                script.runUntil(
                        stop,
                        screen -> LocalBubble.settings(bubble, scripted, endpoint.address(), screen)
                                .viewer(() -> pages == null ? null : pages.url() + "/")
                                .tls(tls),
                        console);
            }
        }
    }

    private void announce(
            MxpUrl url, Optional<MxpUrl> secureUrl, Network network, Endpoint endpoint, @Nullable BubbleHttp pages)
            throws IOException {
        console.println("listening " + url);
        if (pages != null) {
            console.println("serving " + pages.url() + "/");
        }
        if (secureUrl.isPresent()) {
            console.println("listening " + secureUrl.get());
        }
        console.println("transport " + network.transport().name().toLowerCase(Locale.ROOT)
                + endpoint.bufferShortfall().map(capped -> "; " + capped).orElse(""));
        console.out().flush();
    }

    private void warn(InetSocketAddress plain, Tls tls) throws IOException {
        if (!plain.getAddress().isLoopbackAddress()) {
            console.complain(
                    "MXP is not encrypted"
                            + (users == null
                                    ? ", and without --users anyone who reaches this port may join"
                                    : ", so the passwords of --users cross the network in the clear; keep --listen on loopback, and serve mxps:// with --listen-secure"));
        } else if (users == null && secure.isOffLoopback()) {
            console.complain("without --users anyone who reaches the secure port may join");
        }
        tls.outOfDate().ifPresent(dates -> console.complain("the certificate " + dates + ", so peers will refuse it"));
    }
}
