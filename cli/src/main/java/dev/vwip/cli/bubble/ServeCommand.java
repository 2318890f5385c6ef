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
import dev.vwip.cli.common.Overwrites;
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
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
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
            "  vwip bubble serve --config bubble.yaml --log-format json",
            "  vwip bubble serve --listen 127.0.0.1:1300 --link mxp://127.0.0.1:1253@-1500,0,0",
            "  vwip bubble serve --listen-secure 0.0.0.0:1254 --certificate chain.pem --key key.pem",
            "  vwip bubble serve --users users.txt --http 127.0.0.1:8080 --assets assets --plugin health.jar"
        })
final class ServeCommand implements Callable<Integer> {
    /**
     * A bubble that is ready.
     *
     * @param addresses its lines of output, with {@code transport}
     * @param linked completes when each of its {@code --link}s has answered
     */
    record Started(MxpUrl url, List<String> addresses, String transport, CompletableFuture<Void> linked) {}

    /** Is told when the bubble is ready. */
    interface Announcement {
        void make(Started started) throws IOException;
    }

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description =
                    "Read options from this YAML file, whose keys are their names without the dashes. Those that are typed win.")
    private @Nullable Path configFile;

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
            names = "--protect-world",
            description = "Show /world only to the users of --users, by HTTP's Basic authentication. Needs --http.")
    private boolean protectWorld;

    @Option(
            names = "--log-format",
            paramLabel = "FORMAT",
            description =
                    "How the log is written to standard error: text (the default), or json for one object a line.")
    private ServerLog.Format logFormat = ServerLog.Format.TEXT;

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

    @Option(
            names = "--threads",
            paramLabel = "N",
            description =
                    "Pack, encrypt and send movements on this many threads, and serve the gateway on as many. Give a large crowd one for each free core. Default: 1.")
    private int threads = 1;

    @Mixin
    private LimitOptions limits;

    @Mixin
    private ServeScript script;

    private final Console console;

    ServeCommand(Console console) {
        this.console = console;
    }

    /** Reads arguments that do not come straight from the command line. */
    static CommandLine parser(Console console) {
        return new CommandLine(new ServeCommand(console))
                .setCommandName("vwip bubble serve")
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false);
    }

    static ServeCommand of(ServeArguments arguments, Console console) {
        CommandLine parser = parser(console);
        parser.parseArgs(arguments.words().toArray(String[]::new));
        Overwrites.refuse(parser);
        return parser.getCommand();
    }

    @Override
    public Integer call() throws IOException {
        ParseResult typed = spec.commandLine().getParseResult();
        ConfigFile file = ConfigFile.read(configFile, console);
        CompletableFuture<Void> stop = new CompletableFuture<>();
        StopSignal signal = StopSignal.runs(() -> stop.complete(null));
        try (signal) {
            ServeCommand whole = configFile == null ? this : of(file.arguments().overriddenBy(typed), console);
            whole.run(stop, 1, this::announce);
        } catch (ParameterException e) {
            throw file.locate(e, typed);
        }
        return Exit.OK;
    }

    /** Serves until {@code stop} completes, as one of so many {@code bubbles} that share the heap and standard error. */
    void run(CompletableFuture<Void> stop, int bubbles, Announcement ready) throws IOException {
        check();
        script.load();
        BubbleConfig config = config().heapBytes(Runtime.getRuntime().maxMemory() / bubbles);
        Tls tls = secure.configure(config);
        AssetStore assets = http.openAssets();
        try (Store store = data == null ? null : shape.openStore(data);
                ServerLog log = new ServerLog(console.err(), logFormat, bubbles == 1 ? "" : shape.name());
                PasswordChecks passwords = users == null ? null : PasswordChecks.open(users, log::warn);
                BubbleHttp pages = http.bind(config, secure.hasCertificate() ? tls : null, threads, log::warn)) {
            if (store != null) {
                store.configure(config);
            }
            Bubble bubble = new Bubble(config.logWithLevels(log::add)
                    .authenticator(script.admittedBy(passwords == null ? Authenticator.OPEN : passwords)));
            if (passwords != null) {
                passwords.enforceOn(bubble);
                if (pages != null && protectWorld) {
                    pages.protectWorld(passwords);
                }
            }
            serve(bubble, tls, pages, assets, log, stop, ready);
        }
    }

    /** Refuses options that do not go together. */
    void check() throws IOException {
        if (protectWorld && (users == null || !http.isGiven())) {
            throw new ParameterException(spec.commandLine(), "--protect-world needs --users and --http");
        }
        if (threads < 1 || threads > Network.MAX_THREADS) {
            throw new ParameterException(
                    spec.commandLine(), "--threads must be from 1 to " + Network.MAX_THREADS + ", not " + threads);
        }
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
    private void serve(
            Bubble bubble,
            Tls tls,
            @Nullable BubbleHttp pages,
            @Nullable AssetStore assets,
            ServerLog log,
            CompletableFuture<Void> stop,
            Announcement ready)
            throws IOException {
        RecordingNode scripted = new RecordingNode(bubble);
        Node node = script.isGiven() ? scripted : bubble;
        RecordingNode recorder = new RecordingNode(node);
        try (Network network = Network.open(1, transport).tls(tls).log(log::warn);
                Endpoint endpoint = network.listen(listen.resolve(), record == null ? node : recorder, threads)) {
            Optional<MxpUrl> secureUrl =
                    secure.listen(bubble, endpoint, limits.limits().connections());
            ServerRecording recording = record == null ? null : ServerRecording.start(record, recorder, log::warn);
            Closeable farewell = () ->
                    bubble.stop().completeOnTimeout(null, 5, TimeUnit.SECONDS).join();
            try (recording;
                    farewell) {
                CompletableFuture<Void> linked = links.open(bubble, endpoint);
                if (pages != null) {
                    pages.login(users != null).serve(bubble, assets, endpoint);
                }
                MxpUrl url = MxpUrl.of(endpoint.address(), bubble.id());
                ready.make(new Started(url, addresses(url, pages, secureUrl), transport(network, endpoint), linked));
                warn(endpoint.address(), tls, log);
                script.runUntil(
                        stop,
                        screen -> LocalBubble.settings(bubble, scripted, endpoint.address(), screen)
                                .viewer(() -> pages == null ? null : pages.url() + "/")
                                .tls(tls),
                        console);
            }
        }
    }

    private static List<String> addresses(MxpUrl url, @Nullable BubbleHttp pages, Optional<MxpUrl> secureUrl) {
        List<String> lines = new ArrayList<>(List.of("listening " + url));
        if (pages != null) {
            lines.add("serving " + pages.url() + "/");
        }
        secureUrl.ifPresent(encrypted -> lines.add("listening " + encrypted));
        return lines;
    }

    private static String transport(Network network, Endpoint endpoint) {
        return "transport " + network.transport().name().toLowerCase(Locale.ROOT)
                + endpoint.bufferShortfall().map(capped -> "; " + capped).orElse("");
    }

    private void announce(Started started) throws IOException {
        for (String line : started.addresses()) {
            console.println(line);
        }
        console.println(started.transport());
        console.out().flush();
    }

    private void warn(InetSocketAddress plain, Tls tls, ServerLog log) throws IOException {
        if (!plain.getAddress().isLoopbackAddress()) {
            log.warn(
                    "MXP is not encrypted"
                            + (users == null
                                    ? ", and without --users anyone who reaches this port may join"
                                    : ", so the passwords of --users cross the network in the clear; keep --listen on loopback, and serve mxps:// with --listen-secure"));
        } else if (users == null && secure.isOffLoopback()) {
            log.warn("without --users anyone who reaches the secure port may join");
        }
        tls.outOfDate().ifPresent(dates -> log.warn("the certificate " + dates + ", so peers will refuse it"));
    }
}
