package dev.vwip.bubble;

import dev.vwip.metadata.MetaSystem;
import dev.vwip.rules.Plugin;
import dev.vwip.rules.Rule;
import dev.vwip.transport.path.DatagramSize;
import dev.vwip.wire.Ids;
import dev.vwip.wire.codec.Packets;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** How a {@link Bubble} is set up. A bubble takes the values that it finds when it is created; all have defaults. */
public final class BubbleConfig {
    /** See {@link #fanoutBytesPerSecond}. */
    public static final int DEFAULT_FANOUT_BYTES_PER_SECOND = 16_000_000;

    RandomGenerator random = new SecureRandom();
    UUID id = Ids.random(random);
    String name = "bubble";
    float range = 1000;
    float awareness = 250;
    String assetUrl = "";
    int linkPort;
    int datagramBytes = Packets.MAX_SENT_BYTES;
    Duration grace = Duration.ofSeconds(10);
    BubbleLimits limits = BubbleLimits.DEFAULT;
    Authenticator authenticator = Authenticator.OPEN;
    Predicate<InetAddress> allowedLinks = address -> false;
    boolean loopbackLinks = true;
    boolean certifiedLinks;
    ChatDialect plainChat = ChatDialect.AUTO;
    long heapBytes = Runtime.getRuntime().maxMemory();
    long fanoutBytesPerSecond = DEFAULT_FANOUT_BYTES_PER_SECOND;
    BiConsumer<Level, String> log = (level, line) -> {};
    final List<MetaSystem> systems = new ArrayList<>();
    final List<Rule> rules = new ArrayList<>();
    final Set<String> ownedComponents = new HashSet<>();
    float maxSpeed = Float.POSITIVE_INFINITY;

    @Nullable
    Storage storage;

    /**
     * Where it keeps what outlives it; see {@code dev.vwip.store.Store}.
     *
     * @hidden
     */
    public BubbleConfig storage(Storage storage) {
        this.storage = storage;
        return this;
    }

    /** Random by default. */
    public BubbleConfig id(UUID id) {
        this.id = id;
        return this;
    }

    public BubbleConfig name(String name) {
        this.name = name;
        return this;
    }

    /** The bubble's radius in metres; 1,000 by default. */
    public BubbleConfig range(float metres) {
        this.range = positive("range", metres);
        return this;
    }

    /** How far an avatar sees unless it asks otherwise; 250 m by default. */
    public BubbleConfig awareness(float metres) {
        this.awareness = positive("awareness", metres);
        return this;
    }

    /** The address announced in JOIN_RESPONSE, of at most 50 bytes. */
    public BubbleConfig assetUrl(String url) {
        this.assetUrl = url;
        return this;
    }

    /** The port that neighbours are told, where the bubble also listens on a second one as the reference does. */
    public BubbleConfig linkPort(int port) {
        this.linkPort = port;
        return this;
    }

    /**
     * The largest UDP payload to send, from 576 to 1,452, which is the default. A peer gets more than 1,200 only while its
     * path is known to carry them.
     */
    public BubbleConfig datagramBytes(int bytes) {
        if (bytes < DatagramSize.MIN_BYTES || bytes > Packets.MAX_SENT_BYTES) {
            throw new IllegalArgumentException("a datagram may have from " + DatagramSize.MIN_BYTES + " to "
                    + Packets.MAX_SENT_BYTES + " bytes, not " + bytes);
        }
        this.datagramBytes = bytes;
        return this;
    }

    /** How long an object that was handed here waits for its owner; 10 s by default. */
    public BubbleConfig grace(Duration grace) {
        this.grace = grace;
        return this;
    }

    public BubbleConfig limits(BubbleLimits limits) {
        this.limits = limits;
        return this;
    }

    /** How much of the heap the bubble plans with; all of it by default. Give less where it shares the heap. */
    public BubbleConfig heapBytes(long bytes) {
        this.heapBytes = positive("the heap", bytes);
        return this;
    }

    /**
     * How much one participant may make the bubble send, to all receivers together, before it is slowed down. A message
     * counts 200 bytes more than it has, and a movement 16. Movements have a rate of this size to themselves.
     */
    public BubbleConfig fanoutBytesPerSecond(long bytes) {
        this.fanoutBytesPerSecond = positive("the fan-out", bytes);
        return this;
    }

    /** {@link ChatDialect#AUTO} by default. */
    public BubbleConfig plainChat(ChatDialect dialect) {
        this.plainChat = dialect;
        return this;
    }

    public BubbleConfig authenticator(Authenticator authenticator) {
        this.authenticator = authenticator;
        return this;
    }

    /** The addresses off loopback that may attach; none by default. */
    public BubbleConfig allowLinks(Predicate<InetAddress> allowed) {
        this.allowedLinks = allowed;
        return this;
    }

    /**
     * Whether anything on loopback may attach; true by default. Turn it off behind a proxy on the same host, through which
     * every peer seems to be on loopback.
     */
    public BubbleConfig loopbackLinks(boolean allowed) {
        this.loopbackLinks = allowed;
        return this;
    }

    /**
     * Lets those bubbles attach, and only those, that are {@linkplain dev.vwip.wire.SecureAddress#isCertified certified},
     * whatever their address. False by default.
     */
    public BubbleConfig certifiedLinks(boolean required) {
        this.certifiedLinks = required;
        return this;
    }

    /** Adds a metadata system; they run in the order added, each after those that it names. */
    public BubbleConfig system(MetaSystem system) {
        systems.add(system);
        ownedComponents.addAll(system.owns());
        return this;
    }

    /** Adds a rule; they see each request in the order added. */
    public BubbleConfig rule(Rule rule) {
        rules.add(rule);
        ownedComponents.addAll(rule.owns());
        return this;
    }

    /** Adds a plugin's systems and rules. */
    public BubbleConfig plugin(Plugin plugin) {
        plugin.systems().forEach(this::system);
        plugin.rules().forEach(this::rule);
        return this;
    }

    /** Lets only systems, rules and daemons set a metadata component. */
    public BubbleConfig ownComponent(String name) {
        ownedComponents.add(name);
        return this;
    }

    /** How fast a participant may move an object, on average over two seconds. There is no limit by default, and none for daemons. */
    public BubbleConfig maxSpeed(float metresPerSecond) {
        this.maxSpeed = positive("a second's distance", metresPerSecond);
        return this;
    }

    /** Gets a line for each join, leave, link and failure, on the bubble's thread. Lines hold peers' text, unescaped. */
    public BubbleConfig log(Consumer<String> log) {
        return logWithLevels((level, line) -> log.accept(line));
    }

    /** In place of {@link #log}: gets each line with its level, which is {@code INFO}, {@code WARNING} or {@code ERROR}. */
    public BubbleConfig logWithLevels(BiConsumer<Level, String> log) {
        this.log = log;
        return this;
    }

    Consumer<String> logAt(Level level) {
        BiConsumer<Level, String> target = log;
        return line -> target.accept(level, line);
    }

    /** The source of session and packet ids. Only a simulation should replace the secure default. */
    public BubbleConfig random(RandomGenerator random) {
        this.random = random;
        return this;
    }

    private static long positive(String what, long bytes) {
        if (bytes <= 0) {
            throw new IllegalArgumentException(what + " must be above 0 bytes, not " + bytes);
        }
        return bytes;
    }

    private static float positive(String what, float metres) {
        if (!(metres > 0 && metres <= 1e9f)) {
            throw new IllegalArgumentException(what + " must be above 0 and at most 1e9 metres, not " + metres);
        }
        return metres;
    }
}
