package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.participant.Event;
import dev.vwip.participant.Participant;
import dev.vwip.rules.Requester;
import dev.vwip.rules.Rule;
import dev.vwip.rules.WorldHandle;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Payload;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A purchase changes a user's record, the bubble's persistent stall, and makes a persistent ware and an ordinary bag. */
class StoredRulesTest {
    private static final UUID STALL = new UUID(5, 5);

    private static final class Stall implements Rule {
        @Override
        public void start(WorldHandle world) {
            if (world.find(STALL).isEmpty()) {
                world.create(STALL, "stall").metadata("sold", 0).persistent();
            }
        }

        @Override
        public Optional<Payload> answer(Requester who, Interaction interaction, WorldHandle world) {
            ObjectNode record = world.record(who.name());
            record.put("paid", record.path("paid").asInt() + 1);
            world.change(STALL).metadata("sold", sold(world.find(STALL).orElseThrow()) + 1);
            world.create("ware").owner(who.id()).persistent();
            world.create("bag").owner(who.id());
            world.act(STALL, "Thanks", Payload.NONE);
            return Optional.of(Payload.text(record.get("paid").asText()));
        }
    }

    private SimulatedNetwork network;
    private StoredBubble host;
    private Participant ada;

    private void open() throws IOException {
        network = new SimulatedNetwork(1);
        host = new StoredBubble(network, 1, () -> new BubbleConfig().rule(new Stall()));
        ada = host.join("ada");
        network.run(100);
    }

    private static int sold(Snapshot stall) {
        return stall.metadata().get("sold", Integer.class).orElseThrow();
    }

    private static CompletableFuture<String> buy(Participant buyer) {
        return buyer.interact(STALL, "Buy", Payload.NONE)
                .thenApply(answer -> answer.payload().asText().orElseThrow());
    }

    private long count(String name) {
        return host.bubble.objects().stream()
                .filter(resident -> resident.object().name().equals(name))
                .count();
    }

    /** How many purchases there have been, on which the stall, the wares and the record must agree. */
    private int purchases() throws IOException {
        int sold = sold(host.object(STALL).orElseThrow());
        assertThat(count("ware")).isEqualTo(sold);
        assertThat(network.await(buy(host.join("ada")))).isEqualTo(String.valueOf(sold + 1));
        return sold;
    }

    @Test
    void aPurchaseSurvivesACrashWholeOrNotAtAll() throws IOException {
        Set<Integer> outcomes = new HashSet<>();
        for (int millis = 0; millis < 30; millis++) {
            open();
            CompletableFuture<String> answer = buy(ada);
            network.run(millis);
            host.restart();
            network.run(100);

            int least = answer.isDone() ? 1 : 0;
            int purchases = purchases();
            assertThat(purchases).isBetween(least, 1);
            outcomes.add(purchases + least);
        }
        assertThat(outcomes).as("lost, stored but unanswered, and answered").containsExactly(0, 1, 2);
    }

    @Test
    void aFullDiskUndoesAllOfAPurchase() throws IOException {
        open();
        network.await(buy(ada));
        network.run(100);
        List<Event> heard = new ArrayList<>();
        ada.addListener(heard::add);
        host.disk.full = true;

        for (CompletableFuture<String> answer : List.of(buy(ada), buy(ada))) {
            assertThatThrownBy(() -> network.await(answer)).hasMessageContaining("the disk is full");
        }
        network.run(2000);
        host.disk.full = false;
        assertThat(count("bag")).isEqualTo(1);
        assertThat(ada.objects().stream().map(Snapshot::name)).containsExactlyInAnyOrder("ada", "stall", "ware", "bag");
        assertThat(heard).noneMatch(Event.Acted.class::isInstance);
        assertThat(purchases()).isEqualTo(1);
        host.restart();
        assertThat(purchases()).isEqualTo(2);
    }

    @Test
    void withoutAStoreWhatARuleMakesPersistentIsOrdinary() throws IOException {
        TestBubble forgetful = new TestBubble(new BubbleConfig().rule(new Stall()));
        Participant bob = forgetful.join("bob", 0);
        forgetful.done(buy(bob));

        assertThat(bob.find("ware").orElseThrow().isPersistent()).isFalse();
    }
}
