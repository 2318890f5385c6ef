package dev.vwip.load.measure;

import java.util.Locale;

/** What a run counts. */
public enum Count {
    /** Participants that set out to join. */
    PARTICIPANTS,
    JOINED,
    /** Those of the joined that measure what they are sent. */
    OBSERVERS,
    /** Movements sent. */
    MOVEMENTS,
    /** Movements that reached an observer, once for each observer. */
    UPDATES,
    /** Those that should have. */
    EXPECTED,
    /** Movements received of objects that are not this generator's, such as another shard's. */
    FOREIGN_UPDATES,
    /** The UDP payload of the datagrams that brought updates of either kind. */
    UPDATE_BYTES,
    BYTES_RECEIVED,
    BYTES_SENT,
    /** Guaranteed datagrams that participants sent again. */
    RESENDS,
    /** Datagrams that participants received again. */
    DUPLICATES,
    /** Refusals that a script expected with {@code fails}. */
    EXPECTED_REFUSALS,
    FAILURES;

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
