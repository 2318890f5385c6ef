package dev.vwip.participant;

import dev.vwip.participant.connection.ClientHandshake;
import dev.vwip.table.Table;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Who a {@link Participant} is, and how it behaves. Set what you need before joining; the rest has defaults. */
public final class JoinOptions {
    private static final RandomGenerator SECURE = new SecureRandom();

    final String identifier;
    String secret = "";

    @Nullable
    UUID avatarId;

    @Nullable
    Attributes avatar;

    boolean plain;
    boolean dotNetIds;
    boolean rejoin = true;
    long farewellNanos = 1_500_000_000;
    RandomGenerator random = SECURE;
    final List<Table> tables = new ArrayList<>();
    final List<ParticipantListener> listeners = new ArrayList<>();

    private JoinOptions(String identifier) {
        this.identifier = identifier;
        this.avatar = new Attributes();
    }

    /** Joins under this identifier, of at most 32 bytes. */
    public static JoinOptions as(String identifier) {
        return new JoinOptions(identifier);
    }

    /** The password, of at most 32 bytes. MXP sends it unencrypted. */
    public JoinOptions secret(String secret) {
        this.secret = secret;
        return this;
    }

    /** Random by default. */
    public JoinOptions avatarId(UUID id) {
        this.avatarId = id;
        return this;
    }

    /** The avatar that is injected on joining. Unless set, it is at the origin, named after the identifier. */
    public JoinOptions avatar(Attributes avatar) {
        this.avatar = avatar;
        return this;
    }

    /** Injects no avatar. A participant without one perceives only its own objects. */
    public JoinOptions withoutAvatar() {
        this.avatar = null;
        return this;
    }

    /** Speaks bare MXP 0.5, even to a bubble that has the extension. */
    public JoinOptions plain(boolean plain) {
        this.plain = plain;
        return this;
    }

    /** Takes the URL's bubble id as .NET prints it, as the C# reference does. */
    public JoinOptions dotNetIds(boolean dotNetIds) {
        this.dotNetIds = dotNetIds;
        return this;
    }

    /** Whether to join again, and inject its objects again, when a connection ends other than by a kick; true by default. */
    public JoinOptions rejoin(boolean rejoin) {
        this.rejoin = rejoin;
        return this;
    }

    /**
     * How long leaving waits for the bubble to acknowledge the LEAVE itself; 1.5 s by default. A session ends after five
     * silent seconds in any case. If none comes, listeners hear {@link Event.Disconnected}.
     */
    public JoinOptions farewell(Duration patience) {
        this.farewellNanos = Math.min(TimeUnit.NANOSECONDS.convert(patience), ClientHandshake.PATIENT_FAREWELL_NANOS);
        return this;
    }

    /** A decoder table for use where tables do not travel: at a plain bubble, or as a plain participant. */
    public JoinOptions table(Table table) {
        tables.add(table);
        return this;
    }

    /** A listener that hears everything from the start. */
    public JoinOptions listener(ParticipantListener listener) {
        listeners.add(listener);
        return this;
    }

    /** The source of object, session and packet ids; a secure one by default. */
    public JoinOptions random(RandomGenerator random) {
        this.random = random;
        return this;
    }
}
