package dev.vwip.net;

import dev.vwip.bubble.Bubble;
import dev.vwip.capture.RecordingNode;
import dev.vwip.io.text.Printable;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.recording.ShellRecording;
import dev.vwip.script.Facilities;
import dev.vwip.script.Screen;
import dev.vwip.script.ScriptHost;
import dev.vwip.script.Tone;
import dev.vwip.udp.Guarded;
import dev.vwip.wire.MxpUrl;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs scripts in real time, with real participants, as {@code vwip bubble shell} does.
 *
 * <pre>{@code
 * ShellHost.Settings settings = new ShellHost.Settings(MxpUrl.parse("mxp://127.0.0.1"), (tone, line) -> System.out.println(line));
 * try (ShellHost host = ShellHost.join(settings, "ada")) {
 *     Network.await(Script.load(Path.of("tour.vw")).run(host));
 * }
 * }</pre>
 */
public final class ShellHost implements ScriptHost, Facilities, AutoCloseable {
    /** Where and how a host's participants join. Set what you need before joining; the rest has defaults. */
    public static final class Settings {
        private final MxpUrl url;
        private final Screen screen;
        private final Map<String, String> variables = new HashMap<>();
        private Consumer<JoinOptions> common = options -> {};
        private String secret = "";
        private long seed = 1;
        private boolean keepsHandlers;
        private Tls tls = Tls.system();
        private Supplier<@Nullable String> viewer = () -> null;
        private @Nullable Bubble bubble;
        private @Nullable RecordingNode bubbleRecorder;

        public Settings(MxpUrl url, Screen screen) {
            this.url = url;
            this.screen = screen;
        }

        /** Says that the bubble runs in this process, inside this recorder, which is then the script's to use. */
        public Settings local(Bubble bubble, RecordingNode recorder) {
            this.bubble = bubble;
            this.bubbleRecorder = recorder;
            return this;
        }

        /** Gives the command {@code view} the address of the local bubble's viewer, or null if it has none. */
        public Settings viewer(Supplier<@Nullable String> address) {
            viewer = address;
            return this;
        }

        /** The password of every participant that is not given its own. */
        public Settings secret(String secret) {
            this.secret = secret;
            return this;
        }

        /** Adjusts the options of every participant. */
        public Settings joining(Consumer<JoinOptions> adjustment) {
            common = adjustment;
            return this;
        }

        /** The certificates for {@code mxps://}, and for fetching assets over HTTPS. */
        public Settings tls(Tls tls) {
            this.tls = tls;
            return this;
        }

        /** 1 by default. */
        public Settings seed(long seed) {
            this.seed = seed;
            return this;
        }

        /** As {@link ScriptHost#keepsHandlers}, for a script that serves others. */
        public Settings keepHandlers() {
            keepsHandlers = true;
            return this;
        }

        public Settings variables(Map<String, String> values) {
            variables.putAll(values);
            return this;
        }
    }

    private final Settings settings;
    private final Network network = Network.open();
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, new DefaultThreadFactory("vwip-script", true), new ThreadPoolExecutor.DiscardPolicy());
    private final ExecutorService slowWork =
            Executors.newCachedThreadPool(new DefaultThreadFactory("vwip-fetch", true));
    private final List<Participant> participants = new CopyOnWriteArrayList<>();
    private final InetSocketAddress address;
    private final ShellRecording recording;

    private ShellHost(Settings settings, InetSocketAddress address) {
        this.settings = settings;
        this.address = address;
        Consumer<String> log = line -> execute(() -> print(Tone.PROBLEM, Printable.escape(line)));
        network.tls(settings.tls).log(log);
        recording = new ShellRecording(log);
        Optional.ofNullable(settings.bubbleRecorder).ifPresent(recording::add);
    }

    /**
     * Joins as the first participant, and returns once that is ready.
     *
     * @throws dev.vwip.participant.NoAnswerException if the bubble does not answer
     * @throws dev.vwip.participant.RefusedException if it refuses
     */
    public static ShellHost join(Settings settings, String identifier) throws IOException {
        ShellHost host = new ShellHost(settings, settings.url.resolve());
        try {
            Network.await(host.join(JoinOptions.as(identifier), Optional.empty()));
            return host;
        } catch (IOException | RuntimeException e) {
            host.close();
            throw e;
        }
    }

    @Override
    public CompletableFuture<Participant> join(JoinOptions options, Optional<String> secret) {
        settings.common.accept(options.secret(secret.orElse(settings.secret)));
        Participant participant = new Participant(address, settings.url, options);
        RecordingNode node = new RecordingNode(participant);
        if (settings.bubbleRecorder == null) {
            recording.add(node);
        }
        try {
            Endpoint endpoint = network.connect(address, node);
            participants.add(participant);
            var unused = participant.closed().thenRun(() -> {
                participants.remove(participant);
                endpoint.close();
                execute(() -> recording.remove(node));
            });
            return participant.ready().thenApply(ready -> participant);
        } catch (IOException e) {
            recording.remove(node);
            return CompletableFuture.failedFuture(e);
        }
    }

    @Override
    public Optional<String> viewerUrl() {
        return Optional.ofNullable(settings.viewer.get());
    }

    @Override
    public boolean keepsHandlers() {
        return settings.keepsHandlers;
    }

    /** The longest connected of its participants. */
    @Override
    public Participant participant() {
        return participants.stream()
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("every participant has left"));
    }

    @Override
    public long nowNanos() {
        return Network.nowNanos();
    }

    @Override
    public void execute(Runnable task) {
        schedule(nowNanos(), task);
    }

    @Override
    public void schedule(long dueNanos, Runnable task) {
        var unused = thread.schedule(() -> Guarded.run(task), dueNanos - nowNanos(), TimeUnit.NANOSECONDS);
    }

    @Override
    public long seed() {
        return settings.seed;
    }

    @Override
    public Map<String, String> variables() {
        return Map.copyOf(settings.variables);
    }

    @Override
    public boolean prints() {
        return true;
    }

    @Override
    public void print(Tone tone, String line) {
        settings.screen.print(tone, line);
    }

    @Override
    public Screen screen() {
        return settings.screen;
    }

    @Override
    public Optional<Facilities> facilities() {
        return Optional.of(this);
    }

    @Override
    public Optional<Bubble> localBubble() {
        return Optional.ofNullable(settings.bubble);
    }

    @Override
    public CompletableFuture<InetSocketAddress> resolve(MxpUrl url) {
        return aside(url::resolve);
    }

    @Override
    public CompletableFuture<Path> fetch(String assetUrl, String value, boolean anyAddress) {
        return aside(() -> {
            AssetFetcher fetcher = new AssetFetcher(
                            assetUrl.isEmpty() && anyAddress && value.contains("://") ? value : assetUrl)
                    .withTls(settings.tls);
            return (anyAddress ? fetcher.allowingAnyAddress() : fetcher).fetch(value);
        });
    }

    /** Runs work that may wait. The future fails with the exception itself as its cause. */
    private <T> CompletableFuture<T> aside(IOSupplier<T> work) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return work.get();
                    } catch (IOException e) {
                        throw new CompletionException(e);
                    }
                },
                slowWork);
    }

    @Override
    public void startRecording(Path file) throws IOException {
        recording.start(file);
    }

    @Override
    public Optional<Path> stopRecording() throws IOException {
        return recording.stop();
    }

    /**
     * Lets what is queued be printed and the participants take their leave, then finishes any recording.
     *
     * @throws dev.vwip.participant.UndeliveredException if something that they sent did not get through
     */
    @Override
    public void close() throws IOException {
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        thread.shutdown();
        slowWork.shutdownNow();
        try (network) {
            var unused = thread.awaitTermination(2, TimeUnit.SECONDS);
            leaveAll();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void leaveAll() throws IOException {
        try {
            Network.await(CompletableFuture.allOf(
                    participants.stream().map(Participant::leave).toArray(CompletableFuture<?>[]::new)));
        } finally {
            recording.stop();
        }
    }
}
