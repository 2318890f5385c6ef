package dev.vwip.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.BubbleConfig;
import dev.vwip.bubble.BubbleLimits;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.simulation.VirtualWorld;
import dev.vwip.testkit.PluginJars;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Payload;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShopExampleTest {
    private static Path jar;

    private final VirtualWorld world = new VirtualWorld(new BubbleConfig().plugin(Plugin.load(jar)));
    private final UUID shop = world.find("shop").orElseThrow().id();

    ShopExampleTest() throws IOException {}

    @BeforeAll
    static void build(@TempDir Path folder) throws IOException {
        jar = PluginJars.shop(folder);
    }

    private String ask(Participant customer, String name, String text) throws IOException {
        return world.await(customer.interact(shop, name, Payload.text(text)))
                .payload()
                .asText()
                .orElseThrow();
    }

    private String books() {
        return world.find("shop").orElseThrow().state().toString();
    }

    @Test
    void aPurchaseMovesCoinsAndAWareTogetherOrNotAtAll() throws IOException {
        Participant ada = world.join("ada");
        assertThat(ask(ada, "buy", "sword")).isEqualTo("40 coins");
        assertThatThrownBy(() -> ask(ada, "buy", "sword")).hasMessageEndingWith("you are 20 coins short");

        assertThat(ask(ada, "balance", "")).isEqualTo("40 coins");
        assertThat(books()).isEqualTo("{\"stock\":{\"potion\":3,\"sword\":2},\"till\":60}");
        assertThat(ada.objects())
                .filteredOn(object -> ada.owns(object.id()))
                .extracting(Snapshot::name)
                .containsExactly("ada", "sword");
        assertThat(ada.find(shop).orElseThrow().state().has("till")).isFalse();
        world.await(ada.leave());
        assertThat(ask(world.join("ada"), "balance", "")).isEqualTo("40 coins");
    }

    @Test
    void aRushSellsTheStockOnceAndItIsRestocked() throws IOException {
        List<Participant> crowd = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            crowd.add(world.join("buyer" + i));
        }
        List<CompletableFuture<Interaction>> purchases = crowd.stream()
                .map(buyer -> buyer.interact(shop, "buy", Payload.text("sword")))
                .toList();
        world.run(Duration.ofSeconds(1));

        assertThat(purchases)
                .filteredOn(CompletableFuture::isCompletedExceptionally)
                .hasSize(2);
        assertThat(books()).contains("\"sword\":0", "\"till\":180");
        world.run(Duration.ofMinutes(10));
        assertThat(books()).contains("\"sword\":3");
    }

    @Test
    void aWareThatTheBubbleHasNoRoomForIsNotPaidFor() throws IOException {
        BubbleLimits oneEach = new BubbleLimits(10, 100, 1, 1024, 10, 10, 10, 1 << 20, 1 << 20);
        VirtualWorld small = new VirtualWorld(new BubbleConfig().limits(oneEach).plugin(Plugin.load(jar)));
        Participant ada = small.join("ada");

        assertThatThrownBy(() -> small.await(ada.interact(shop, "buy", Payload.text("sword"))))
                .hasMessageContaining("owns at most 1");
        assertThat(small.await(ada.interact(shop, "balance", Payload.NONE)).payload())
                .isEqualTo(Payload.text("100 coins"));
        assertThat(small.find("shop").orElseThrow().state().toString()).isEqualTo(books());
    }

    @Test
    void waresCannotBeForgedOrBoughtFromAfar() throws IOException {
        Participant ada = world.join(JoinOptions.as("ada").avatar(new Attributes().at(50, 0, 0)));

        assertThatThrownBy(() -> ask(ada, "buy", "potion")).hasMessageEndingWith("come closer");
        Participant impostor = world.join(JoinOptions.as("eve").avatarId(shop).withoutAvatar());
        assertThatThrownBy(() -> ask(impostor, "buy", "potion")).hasMessageEndingWith("come closer");
        assertThatThrownBy(
                        () -> world.await(ada.inject(Attributes.named("sword").typeName("Ware"))))
                .hasMessageEndingWith("only from the shop");
        assertThatThrownBy(() -> world.await(ada.modify(ada.avatarId(), new Attributes().typeName("Ware"))))
                .hasMessageEndingWith("only from the shop");
    }
}
