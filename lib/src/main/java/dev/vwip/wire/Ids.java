package dev.vwip.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** Ids as MXP peers write them. */
public final class Ids {
    public static final UUID NIL = new UUID(0, 0);

    private Ids() {}

    /** Converts between RFC 4122 order and .NET's, which reverses the first three groups. */
    public static UUID swapOrder(UUID id) {
        long high = id.getMostSignificantBits();
        long first = Integer.toUnsignedLong(Integer.reverseBytes((int) (high >>> 32)));
        long second = Short.toUnsignedLong(Short.reverseBytes((short) (high >>> 16)));
        long third = Short.toUnsignedLong(Short.reverseBytes((short) high));
        return new UUID(first << 32 | second << 16 | third, id.getLeastSignificantBits());
    }

    /** A version 4 id from the given source, so that a seeded run repeats. */
    public static UUID random(RandomGenerator random) {
        return new UUID((random.nextLong() & ~0xf000L) | 0x4000L, random.nextLong() >>> 2 | Long.MIN_VALUE);
    }

    /**
     * The id that a vwip bubble gives a participant. It is the same in every bubble and after a restart, so that an owner is
     * recognised wherever its objects go.
     *
     * @hidden
     */
    public static UUID ofParticipant(String identifier, UUID avatarId) {
        return UUID.nameUUIDFromBytes((avatarId + identifier).getBytes(UTF_8));
    }

    /** Reads the full 8-4-4-4-12 form, and nothing shorter. */
    public static Optional<UUID> parse(String text) {
        return text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")
                ? Optional.of(UUID.fromString(text))
                : Optional.empty();
    }
}
