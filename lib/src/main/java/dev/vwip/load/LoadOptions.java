package dev.vwip.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.load.bots.BotSettings;
import dev.vwip.load.scenario.BubbleUrl;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a scenario is put on a bubble. Set what you need before the run; the rest has defaults. */
public final class LoadOptions {
    private static final int MAX_PREFIX_BYTES = 24;
    private static final int MAX_SECRET_BYTES = 32;

    private boolean plain;
    private boolean dotNetIds;
    Shard shard = Shard.WHOLE;
    Impairment impairment = Impairment.NONE;
    private long seed = 1;
    private int observers = Integer.MAX_VALUE;
    private double sightMetres = Double.NaN;
    private Duration joinTimeout = Duration.ofSeconds(30);
    private String prefix = "";
    private @Nullable Instant startAt;
    boolean stopsEarly;
    private String secret = "";
    Consumer<LoadRun.Progress> progress = state -> {};

    /** Speaks bare MXP 0.5, even to a bubble that has the extension. */
    public LoadOptions plain(boolean plain) {
        this.plain = plain;
        return this;
    }

    /** Takes the URL's bubble id as .NET prints it, as the C# reference does. */
    public LoadOptions dotNetIds(boolean dotNetIds) {
        this.dotNetIds = dotNetIds;
        return this;
    }

    public LoadOptions shard(Shard shard) {
        this.shard = shard;
        return this;
    }

    public LoadOptions impairment(Impairment impairment) {
        this.impairment = impairment;
        return this;
    }

    /** Settles where participants start and walk, and scripts' random values; 1 by default. */
    public LoadOptions seed(long seed) {
        this.seed = seed;
        return this;
    }

    /**
     * How far a participant ought to see, whatever the bubble shows it; 0 takes the bubble's word. By default it is what
     * the bubble announces on joining, or else the 250 m of the C# reference.
     */
    public LoadOptions sight(double metres) {
        if (!(metres >= 0 && metres <= 1e9)) {
            throw new IllegalArgumentException("sight must be from 0 to 1e9 metres");
        }
        this.sightMetres = metres;
        return this;
    }

    /**
     * Has only about this many participants measure what they are sent; by default all do. The rest take and acknowledge
     * their datagrams without reading the movements, which in a dense crowd is most of a generator's work.
     */
    public LoadOptions observers(int observers) {
        if (observers < 1) {
            throw new IllegalArgumentException("there must be at least 1 observer");
        }
        this.observers = observers;
        return this;
    }

    /** How long one participant's join may take, until its view is complete; 30 s by default. */
    public LoadOptions joinTimeout(Duration limit) {
        if (limit.toMillis() < 1 || limit.toDays() >= 1) {
            throw new IllegalArgumentException("the time for a join must be from 1ms to under a day");
        }
        this.joinTimeout = limit;
        return this;
    }

    /** Joins as PREFIX-1, PREFIX-2 and so on. By default the prefix is new for each run. */
    public LoadOptions prefix(String prefix) {
        if (prefix.getBytes(UTF_8).length > MAX_PREFIX_BYTES) {
            throw new IllegalArgumentException("the prefix of identifiers has at most " + MAX_PREFIX_BYTES + " bytes");
        }
        this.prefix = prefix;
        return this;
    }

    /** The password of every participant. */
    public LoadOptions secret(String secret) {
        if (secret.getBytes(UTF_8).length > MAX_SECRET_BYTES) {
            throw new IllegalArgumentException("a password has at most " + MAX_SECRET_BYTES + " bytes");
        }
        this.secret = secret;
        return this;
    }

    /** The crowd joins at once, and begins at this moment by the platform's clock, so that shards begin together. */
    public LoadOptions startAt(Instant moment) {
        this.startAt = moment;
        return this;
    }

    /** Ends the run, as failed, once the rest of it could not make up for what a threshold has lost. */
    public LoadOptions stopEarly(boolean stop) {
        this.stopsEarly = stop;
        return this;
    }

    /** Is told how the run goes, about once a second, on the thread that runs it. */
    public LoadOptions progress(Consumer<LoadRun.Progress> progress) {
        this.progress = progress;
        return this;
    }

    BotSettings settings(BubbleUrl url, Scenario scenario, String runId) {
        return new BotSettings(
                url,
                prefix.isEmpty() ? "load-" + runId : prefix,
                secret,
                plain,
                dotNetIds,
                impairment,
                shard,
                scenario.participants(),
                observers,
                sightMetres,
                joinTimeout,
                seed,
                startAt);
    }
}
