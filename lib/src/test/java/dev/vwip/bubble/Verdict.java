package dev.vwip.bubble;

import dev.vwip.participant.Participant;
import dev.vwip.transport.Counter;
import dev.vwip.wire.Extras;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** After a simulation has healed: every object is in exactly one bubble, as its owner wished, and every view is true. */
final class Verdict {
    private final Simulation simulation;
    private final Cluster cluster;

    /** Every local object, in the cluster's coordinates. */
    private final Map<UUID, Snapshot> truth = new HashMap<>();

    private final Map<UUID, Integer> homes = new HashMap<>();
    private final List<List<BubbleStatus.Resident>> residents;

    Verdict(Simulation simulation) {
        this.simulation = simulation;
        this.cluster = simulation.cluster;
        this.residents = Arrays.stream(cluster.bubbles).map(Bubble::objects).toList();
    }

    void check() {
        IntStream.range(0, residents.size()).forEach(this::collect);
        IntStream.range(0, residents.size()).forEach(this::checkBubble);
        simulation.actors.forEach(this::checkWishes);
        simulation.actors.forEach(this::checkView);
        truth.keySet()
                .forEach(id -> require(
                        simulation.actors.stream()
                                        .filter(actor -> actor.participant.owns(id))
                                        .count()
                                == 1,
                        "has not exactly one owner",
                        id));
        require(
                Stream.of(Counter.MALFORMED, Counter.UNKNOWN_TYPE, Counter.REFUSED_INVALID)
                        .map(cluster.counts()::get)
                        .allMatch(count -> count == 0),
                "met a message that it could not take",
                "a bubble");
    }

    private void collect(int bubble) {
        for (BubbleStatus.Resident resident : residents.get(bubble)) {
            if (resident.local()) {
                require(
                        truth.put(resident.object().id(), shift(resident.object(), Cluster.CENTERS.get(bubble)))
                                == null,
                        "is in two bubbles",
                        resident.object().id());
                homes.put(resident.object().id(), bubble);
            }
        }
    }

    private void checkBubble(int bubble) {
        Vec3 center = Cluster.CENTERS.get(bubble);
        require(cluster.bubbles[bubble].status().links().size() == 2, "lacks a link", bubble);
        Set<UUID> known = new HashSet<>();
        for (BubbleStatus.Resident resident : residents.get(bubble)) {
            known.add(resident.object().id());
            same(shift(resident.object(), center), true, "bubble " + bubble);
        }
        truth.forEach((id, object) -> {
            double distance = object.location().distance(center);
            require(
                    known.contains(id) || distance > Cluster.RANGE + Cluster.AWARENESS,
                    "is not perceived by bubble " + bubble,
                    id);
            require(
                    distance > Cluster.RANGE
                            || object.location().distance(Cluster.CENTERS.get(homes.get(id))) <= 1.05 * Cluster.RANGE,
                    "was not handed over",
                    id);
        });
    }

    private void checkWishes(Actor actor) {
        actor.ejected.forEach(id -> require(!truth.containsKey(id), "was ejected and is back", id));
        actor.wishes.forEach((id, wish) -> {
            checkState(id, wish);
            Vec3 at = truth.get(id).location();
            require(at.equals(wish.location), "is at " + at + " and not " + wish.location, id);
        });
        actor.gifts.forEach((id, gift) -> {
            if (!simulation.ledger.isGiftInDoubt(id)) {
                checkState(id, gift.wish());
                require(gift.answer().isDone(), "was offered, and the offer was never answered", id);
                Actor owner = gift.answer().isCompletedExceptionally() ? actor : gift.receiver();
                require(owner.participant.owns(id), "is not with " + owner.participant.identifier(), id);
            }
        });
    }

    /** Not its place: the last movement before a gift may be lost. */
    private void checkState(UUID id, Actor.Wish wish) {
        Snapshot object = truth.get(id);
        require(object != null, "was lost", id);
        require(
                object.object().mass() == wish.version,
                "has version " + object.object().mass() + " and not " + wish.version,
                id);
        String text = wish.table == null
                ? object.object().payload().asText().orElse("v0").strip()
                : object.state().get("name").asText();
        require(text.equals("v" + wish.version), "has the state " + text, id);
        require(
                wish.table == null
                        || wish.table.fingerprint().equals(object.object().typeId()),
                "has the wrong schema",
                id);
        require(
                object.extras().metadata().equals(wish.health == null ? "" : "{\"health\":" + wish.health + "}"),
                "has the wrong metadata",
                id);
    }

    private void checkView(Actor actor) {
        Participant participant = actor.participant;
        int home = homes.get(participant.avatarId());
        require(
                participant.isConnected()
                        && cluster.indexOf(participant.bubble().id()) == home,
                "is not with its avatar",
                participant.identifier());
        checkView(
                actor,
                home,
                participant.objects().stream()
                        .map(object -> shift(object, actor.origin))
                        .toList(),
                participant.identifier());
        if (actor.plain) {
            checkView(
                    actor,
                    home,
                    simulation.watch.view(cluster.addresses[home], actor.address).stream()
                            .map(object -> shift(new Snapshot(object, Extras.NONE, null), Cluster.CENTERS.get(home)))
                            .toList(),
                    "a naive " + participant.identifier());
        }
    }

    private void checkView(Actor actor, int home, List<Snapshot> view, String who) {
        Vec3 eye = truth.get(actor.participant.avatarId()).location();
        Set<UUID> seen = new HashSet<>();
        for (Snapshot object : view) {
            require(seen.add(object.id()), "is seen twice by " + who, object.id());
            same(object, !actor.plain, who);
            require(
                    actor.participant.owns(object.id())
                            || object.location().distance(eye) <= 1.1001 * Cluster.AWARENESS,
                    "is seen from too far by " + who,
                    object.id());
        }
        for (BubbleStatus.Resident resident : residents.get(home)) {
            UUID id = resident.object().id();
            require(
                    seen.contains(id) || truth.get(id).location().distance(eye) > Cluster.AWARENESS,
                    "is not seen by " + who,
                    id);
        }
    }

    private void same(Snapshot seen, boolean extended, String who) {
        Snapshot real = truth.get(seen.id());
        require(real != null, "is gone, and still seen by " + who, seen.id());
        ObjectState aligned =
                seen.object().withIdentity(seen.id(), real.object().index(), seen.ownerId());
        if (!aligned.equals(real.object())
                || (extended
                        && !(seen.extras().equals(real.extras()) && seen.state().equals(real.state())))) {
            throw new AssertionError(who + " sees " + brief(seen) + " in place of " + brief(real));
        }
    }

    private static String brief(Snapshot object) {
        return object.id() + " " + object.location() + " " + object.object().orientation() + " v"
                + object.object().mass() + " " + object.ownerId() + " " + object.extras();
    }

    /** Adding zero makes a negative zero positive, so that equal places compare equal. */
    private static Snapshot shift(Snapshot object, Vec3 by) {
        Vec3 at = object.location().plus(by);
        return object.with(object.object()
                .withPose(
                        new Vec3(at.x() + 0f, at.y() + 0f, at.z() + 0f),
                        object.object().orientation()));
    }

    private static void require(boolean holds, String otherwise, Object subject) {
        if (!holds) {
            throw new AssertionError(subject + " " + otherwise);
        }
    }
}
