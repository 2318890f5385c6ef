package dev.vwip.bubble.moderation;

import dev.vwip.bubble.Row;
import dev.vwip.bubble.journal.Journal;
import dev.vwip.bubble.journal.JournaledRows;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Refused;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The users who may not join. With a data folder, a change is stored with the request that makes it. */
public final class Bans {
    private final JournaledRows<String, Row.Ban> rows;
    private final Journal journal;
    private final BubbleClock clock;

    public Bans(Journal journal, BubbleClock clock) {
        this.rows = new JournaledRows<>(journal, Row.Ban::user);
        this.journal = journal;
        this.clock = clock;
    }

    public void restore(Row.Ban ban) {
        rows.restore(ban);
    }

    /** Replaces any earlier ban of the user. One with no {@code length} is for good. */
    Row.Ban ban(String user, String reason, @Nullable Duration length) {
        requireStorable();
        Row.Ban ban = new Row.Ban(user, reason, length == null ? null : now().plus(length));
        rows.put(ban);
        return ban;
    }

    /** Returns whether the user was banned. */
    boolean unban(String user) {
        requireStorable();
        boolean banned = find(user).isPresent();
        rows.remove(user);
        return banned;
    }

    /** The user's ban, unless it has run out. */
    public Optional<Row.Ban> find(String user) {
        return Optional.ofNullable(rows.get(user))
                .filter(ban -> ban.until() == null || ban.until().isAfter(now()));
    }

    /** Throws {@link Refused} for a user who is banned. */
    public void check(String user) {
        find(user).ifPresent(ban -> {
            throw Refused.unauthorized(describe(ban));
        });
    }

    /** What the user is told. */
    static String describe(Row.Ban ban) {
        return "banned"
                + (ban.until() == null ? "" : " until " + ban.until().truncatedTo(ChronoUnit.SECONDS))
                + (ban.reason().isEmpty() ? "" : ": " + ban.reason());
    }

    private void requireStorable() {
        if (journal.hasStorage()) {
            journal.requireWritable();
        }
    }

    private Instant now() {
        return Instant.EPOCH.plusNanos(clock.now());
    }
}
