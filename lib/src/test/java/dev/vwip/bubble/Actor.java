package dev.vwip.bubble;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.table.Table;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/** A participant that does everything at random, and remembers what should have come of it. */
final class Actor {
    static final Table PROP = load("prop.xml");
    static final Table AVATAR = load("avatar.xml");

    /** What its owner last asked an object to be. Its version rises with every change, and travels as its mass. */
    static final class Wish {
        Vec3 location;
        Table table;
        int version;
        Integer health;

        Wish(Vec3 location, Table table) {
            this.location = location;
            this.table = table;
        }
    }

    /** An object that it has offered to another, and has left alone since. */
    record Gift(Wish wish, Actor receiver, CompletableFuture<Void> answer) {}

    final Participant participant;
    final InetSocketAddress address;
    final boolean plain;

    /** Its first bubble's centre. Wishes are in the cluster's coordinates, and the participant has its own. */
    final Vec3 origin;

    final Map<UUID, Wish> wishes = new LinkedHashMap<>();
    final Set<UUID> ejected = new HashSet<>();
    final Map<UUID, Gift> gifts = new LinkedHashMap<>();

    /** When it last lost a session, or when the last partition that it was in ends. */
    long cutOffUntil;

    private final ObjectLedger ledger;
    private final SimulatedNetwork network;
    private final RandomGenerator random;
    private boolean stopped;

    Actor(Cluster cluster, ObjectLedger ledger, int number) {
        this.ledger = ledger;
        network = cluster.network;
        random = network.random();
        plain = number % 3 == 0;
        int home = random.nextInt(cluster.bubbles.length);
        origin = Cluster.CENTERS.get(home);
        Vec3 start = near(origin, 70);
        JoinOptions options = JoinOptions.as("actor" + number)
                .plain(plain)
                .random(network.random())
                .avatar(new Attributes().at(start.minus(origin)))
                .listener(this::hear);
        participant = new Participant(cluster.addresses[home], MxpUrl.of(cluster.addresses[home], Ids.NIL), options);
        address = network.add(participant);
        wishes.put(participant.avatarId(), new Wish(start, null));
        ledger.expect(participant.avatarId(), this);
    }

    private static Table load(String schema) {
        try {
            return Table.load(TestFiles.testdata("schemas/" + schema));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void hear(Event event) {
        if (event instanceof Event.Interacted asked) {
            asked.answer().send(Failure.NONE, "echo", asked.interaction().payload());
        } else if (event instanceof Event.Disconnected) {
            cutOff(network.now());
        }
    }

    void cutOff(long until) {
        cutOffUntil = Math.max(cutOffUntil, until);
    }

    void stop() {
        stopped = true;
    }

    void live(List<Actor> everyone) {
        if (!stopped) {
            var unused = step(everyone);
            network.after(random.nextInt(1500), () -> live(everyone));
        }
    }

    private CompletableFuture<?> step(List<Actor> everyone) {
        UUID id = pick(List.copyOf(wishes.keySet()));
        boolean avatar = id.equals(participant.avatarId());
        int choice = random.nextInt(20);
        if (choice < 3) {
            return inject(Ids.random(random), plain || random.nextBoolean() ? null : PROP, 0);
        } else if (choice < 8) {
            walk(id, 1 + random.nextInt(5), near(Vec3.ZERO, 15));
        } else if (choice < 13) {
            return modify(id);
        } else if (choice == 13 && !avatar) {
            return eject(id);
        } else if (choice == 14 && !avatar && !plain) {
            return swapSchema(id);
        } else if (choice == 15 && !avatar) {
            return give(id, pick(random.nextInt(4) == 0 ? everyone : neighbours(everyone)));
        } else if (participant.isConnected()) {
            return talk(choice);
        }
        return CompletableFuture.completedFuture(null);
    }

    private CompletableFuture<?> inject(UUID id, Table table, int version) {
        Wish wish = new Wish(near(wishes.get(participant.avatarId()).location, 40), table);
        wish.version = version;
        wishes.put(id, wish);
        ledger.expect(id, this);
        Attributes attributes = state(wish).id(id).name("thing").at(wish.location.minus(origin));
        return participant.inject(
                table == null ? attributes : attributes.schema(table).set("mesh", "a.blat.bz2"));
    }

    /** Now and then a payload spans several datagrams. */
    private Attributes state(Wish wish) {
        Attributes attributes = new Attributes().mass(wish.version);
        return wish.table != null
                ? attributes.set("name", "v" + wish.version)
                : attributes.payload(Payload.text("v" + wish.version + " ".repeat(random.nextInt(12) == 0 ? 3000 : 0)));
    }

    private void walk(UUID id, int steps, Vec3 stride) {
        Wish wish = wishes.get(id);
        if (wish != null && steps > 0 && participant.owns(id)) {
            wish.location = wish.location.plus(stride);
            participant.move(id, wish.location.minus(origin), Quat.yaw(random.nextDouble(6)));
            network.after(100, () -> walk(id, steps - 1, stride));
        }
    }

    private CompletableFuture<?> modify(UUID id) {
        Wish wish = wishes.get(id);
        wish.version++;
        Attributes changes = state(wish).in(Duration.ofMillis(random.nextInt(4) == 0 ? 500 : 0));
        if (random.nextInt(3) == 0) {
            wish.location = near(pick(Cluster.CENTERS), 80);
            changes.at(wish.location.minus(origin));
        }
        if (!plain && random.nextBoolean()) {
            wish.health = random.nextInt(4) == 0 ? null : random.nextInt(100);
            changes.metadata("health", wish.health == null ? NullNode.getInstance() : wish.health)
                    .contentUrl("urn:v" + wish.version);
        }
        return participant.modify(id, changes);
    }

    private CompletableFuture<?> eject(UUID id) {
        wishes.remove(id);
        ejected.add(id);
        return participant.eject(id);
    }

    /** The object is left alone until it is back. */
    private CompletableFuture<?> swapSchema(UUID id) {
        Wish old = wishes.get(id);
        return eject(id).thenCompose(done -> {
            ejected.remove(id);
            return inject(id, PROP.equals(old.table) ? AVATAR : PROP, old.version + 1);
        });
    }

    /** Those in its own bubble, itself included. Only a gift to one of them is likely to be accepted. */
    private List<Actor> neighbours(List<Actor> everyone) {
        return everyone.stream()
                .filter(other -> other.participant
                        .bubble()
                        .id()
                        .equals(participant.bubble().id()))
                .toList();
    }

    private CompletableFuture<?> give(UUID id, Actor receiver) {
        if (receiver.plain || receiver.equals(this) || !receiver.participant.isConnected()) {
            return CompletableFuture.completedFuture(null);
        }
        ledger.offer(id, receiver);
        CompletableFuture<Void> answer = participant.modify(id, new Attributes().owner(receiver.participant.id()));
        gifts.put(id, new Gift(wishes.remove(id), receiver, answer));
        return answer;
    }

    private CompletableFuture<?> talk(int choice) {
        Snapshot other = pick(participant.objects());
        if (choice % 3 == 0) {
            return participant.examine(other.id());
        } else if (choice % 3 == 1) {
            return participant.interact(other.id(), "poke", Payload.text("hi"));
        }
        participant.say("hello", 30);
        participant.animate(participant.avatarId(), "wave");
        participant.throttle(random.nextBoolean() ? 0 : 20_000);
        return participant.neighbours();
    }

    /** Quarters of a metre stay exact when they pass between bubbles' coordinates. */
    private Vec3 near(Vec3 center, int metres) {
        return center.plus(new Vec3(
                random.nextInt(-4 * metres, 4 * metres) / 4f, 0, random.nextInt(-4 * metres, 4 * metres) / 4f));
    }

    private <T> T pick(List<T> from) {
        return from.get(random.nextInt(from.size()));
    }
}
