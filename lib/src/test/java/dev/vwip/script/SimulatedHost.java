package dev.vwip.script;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.script.syntax.Literals;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** A shell with a local bubble, on a simulated network and in virtual time. It writes no files. */
final class SimulatedHost implements ScriptHost, Facilities {
    static final Path SCHEMAS = TestFiles.testdata("schemas");

    final SimulatedNetwork network = new SimulatedNetwork(1);
    final List<String> lines = new ArrayList<>();

    /** Requests and movements, each with the milliseconds after {@link #run} at which it was due. */
    final List<String> requests = new ArrayList<>();

    final List<String> movements = new ArrayList<>();

    /** Each timer's name, and the milliseconds that it took. */
    final List<String> timers = new ArrayList<>();

    final InetSocketAddress address;
    long seed = 1;
    boolean bare;
    boolean survives;
    boolean keepsHandlers;

    /** How late every timer fires. */
    long lagMillis;

    final Bubble bubble;
    private final Participant first;
    private long startNanos;

    SimulatedHost() throws IOException {
        this(new BubbleConfig());
    }

    SimulatedHost(BubbleConfig config) throws IOException {
        bubble = new Bubble(config.name("home").random(network.random()));
        address = network.add(bubble);
        first = network.await(join(JoinOptions.as("guest"), Optional.empty()));
    }

    static Script parse(String text) {
        return Script.parse(text, "test.vw", 1, SCHEMAS);
    }

    CompletableFuture<Void> start(String text) {
        startNanos = nowNanos();
        return parse(text).run(this);
    }

    List<String> run(String text) throws IOException {
        network.await(start(text));
        return lines;
    }

    /** From now on, a round trip takes this much longer. */
    void slowDown(long millis) {
        Set<SimulatedNetwork.Datagram> held = new HashSet<>();
        network.drop(datagram -> {
            if (held.remove(datagram)) {
                return false;
            }
            network.after(millis / 2, () -> network.transmit(datagram));
            return held.add(datagram);
        });
    }

    long elapsedMillis() {
        return (nowNanos() - startNanos) / 1_000_000;
    }

    @Override
    public Participant participant() {
        return first;
    }

    @Override
    public long nowNanos() {
        return network.now();
    }

    @Override
    public void execute(Runnable task) {
        network.after(0, task);
    }

    /** Time passes between two timers, as it really does, so that an endless loop cannot stop the clock. */
    @Override
    public void schedule(long dueNanos, Runnable task) {
        network.after(Math.max(1, (dueNanos - nowNanos() + 999_999) / 1_000_000) + lagMillis, task);
    }

    @Override
    public long seed() {
        return seed;
    }

    @Override
    public Map<String, String> variables() {
        return Map.of("index", "7");
    }

    @Override
    public boolean prints() {
        return !bare;
    }

    @Override
    public void print(Tone tone, String line) {
        lines.add(line);
    }

    @Override
    public void requested(String command, long dueNanos, CompletableFuture<?> done) {
        requests.add(command + "@" + (dueNanos - startNanos) / 1_000_000);
    }

    @Override
    public void timed(String name, long dueNanos) {
        timers.add(name + "=" + (nowNanos() - dueNanos) / 1_000_000);
    }

    @Override
    public boolean keepsHandlers() {
        return keepsHandlers;
    }

    @Override
    public boolean survivesFailedRequests() {
        return survives;
    }

    @Override
    public void moving(UUID objectId, Vec3 location, long dueNanos) {
        movements.add(Literals.point(location) + "@" + (dueNanos - startNanos) / 1_000_000);
    }

    @Override
    public Optional<Facilities> facilities() {
        return bare ? Optional.empty() : Optional.of(this);
    }

    @Override
    public CompletableFuture<Participant> join(JoinOptions options, Optional<String> secret) {
        Participant participant =
                new Participant(address, MxpUrl.of(address, bubble.id()), options.random(network.random()));
        network.add(participant);
        return participant.ready().thenApply(ready -> participant);
    }

    @Override
    public Optional<Bubble> localBubble() {
        return Optional.of(bubble);
    }

    @Override
    public CompletableFuture<InetSocketAddress> resolve(MxpUrl url) {
        return CompletableFuture.completedFuture(new InetSocketAddress(InetAddress.getLoopbackAddress(), url.port()));
    }

    @Override
    public void startRecording(Path file) throws IOException {
        throw new AccessDeniedException(file.toString());
    }

    @Override
    public Optional<Path> stopRecording() {
        return Optional.empty();
    }

    @Override
    public CompletableFuture<Path> fetch(String assetUrl, String value, boolean anyAddress) {
        return CompletableFuture.failedFuture(new IOException("no server has " + value));
    }

    @Override
    public Screen screen() {
        return this::print;
    }
}
