package dev.vwip.bubble.objects;

import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Which user each persistent object is kept for. A participant's id lasts only as long as its avatar's does, so a user's
 * objects may be under the ids of several earlier sessions.
 */
final class Custody {
    private final World<Peer> world;
    private final PeerRegistry peers;
    private final Map<UUID, String> users = new HashMap<>();
    private final Map<String, Set<UUID>> ownerIds = new HashMap<>();

    Custody(World<Peer> world, PeerRegistry peers) {
        this.world = world;
        this.peers = peers;
    }

    /** Notes whose an owner's id is. A null stands for the bubble itself. */
    void note(UUID ownerId, @Nullable String user) {
        if (user != null && users.put(ownerId, user) == null) {
            ownerIds.computeIfAbsent(user, unused -> new LinkedHashSet<>(2)).add(ownerId);
        }
    }

    @Nullable
    String userOf(UUID ownerId) {
        Member member = peers.member(ownerId);
        if (member != null) {
            note(ownerId, member.identifier());
        }
        return users.get(ownerId);
    }

    /** A user's persistent objects. Ids that turn out to have none are forgotten. */
    List<WorldObject<Peer>> objectsOf(String user) {
        List<WorldObject<Peer>> objects = new ArrayList<>();
        Set<UUID> ids = ownerIds.getOrDefault(user, Set.of());
        for (UUID ownerId : List.copyOf(ids)) {
            if (!objects.addAll(
                    world.ownedBy(ownerId).stream().filter(WorldObject::isKept).toList())) {
                ids.remove(ownerId);
                users.remove(ownerId);
            }
        }
        if (ids.isEmpty()) {
            ownerIds.remove(user);
        }
        return objects;
    }

    /** The user's newest session, if there is one. */
    Optional<Member> sessionOf(String user) {
        return peers.members().stream()
                .filter(member -> member.identifier().equals(user))
                .reduce((older, newer) -> newer);
    }
}
