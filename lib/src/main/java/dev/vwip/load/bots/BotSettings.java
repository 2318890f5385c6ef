package dev.vwip.load.bots;

import dev.vwip.load.Impairment;
import dev.vwip.load.Shard;
import dev.vwip.load.scenario.BubbleUrl;
import dev.vwip.load.scenario.GroupMember;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What is settled for all bots before a run starts. Most of it is from {@link dev.vwip.load.LoadOptions}.
 *
 * @param participants of the whole scenario, in all shards
 * @param sightMetres NaN to go by what the bubble announces
 * @param startAt when the crowd is to begin, or null for once it has joined
 */
public record BotSettings(
        BubbleUrl url,
        String prefix,
        String secret,
        boolean plain,
        boolean dotNetIds,
        Impairment impairment,
        Shard shard,
        int participants,
        int observers,
        double sightMetres,
        Duration joinTimeout,
        long seed,
        @Nullable Instant startAt) {
    String identifier(GroupMember member) {
        String own = member.identifier();
        return own.isEmpty() ? prefix + "-" + (member.number() + 1) : own;
    }

    String secret(GroupMember member) {
        return member.secret().orElse(secret);
    }

    boolean isInShard(GroupMember member) {
        return member.number() % shard.count() == shard.index();
    }

    /** Each group has its share of a shard's observers, and at least one, spread evenly over its members. */
    boolean isObserver(GroupMember member) {
        int members = member.group().participants();
        long share = Math.max(1, Math.round((double) observers * members / participants));
        int inShard = (members - 1) / shard.count() + 1;
        return member.numberInGroup() / shard.count() * share % inShard < share;
    }

    int numberInShard(GroupMember member) {
        return member.number() / shard.count();
    }
}
