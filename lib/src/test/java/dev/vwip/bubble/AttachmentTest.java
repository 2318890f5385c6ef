package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.Participant;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class AttachmentTest {
    private final TestBubble west = new TestBubble(new BubbleConfig().range(100));
    private final Participant ada = west.join("ada", 50);
    private final Participant bob = west.join("bob", 50);
    private final UUID cart =
            west.done(ada.inject(Attributes.named("cart").at(50, 0, 0))).id();
    private final UUID pole = attach("pole", cart, new Vec3(0, 0, -2));
    private final UUID flag = attach("flag", pole, new Vec3(0, 3, 0));

    AttachmentTest() throws IOException {}

    private UUID attach(String name, UUID parent, Vec3 offset) throws IOException {
        return west.done(ada.inject(Attributes.named(name).attachTo(parent, offset, Quat.IDENTITY)))
                .id();
    }

    private void assertAt(UUID id, float x, float y, float z) {
        for (Participant viewer : List.of(ada, bob)) {
            Vec3 seen = viewer.find(id).orElseThrow().location();
            assertThat(seen.distance(new Vec3(x, y, z)))
                    .as("%s sees it at %s", viewer.identifier(), seen)
                    .isLessThan(0.02);
        }
    }

    @Test
    void itMovesAndTurnsWithItsParentButAPlainChildDoesNot() throws IOException {
        UUID named = west.done(ada.inject(Attributes.named("named").at(1, 0, 0).parent(cart)))
                .id();
        assertAt(flag, 50, 3, -2);

        ada.move(cart, new Vec3(60, 0, 0), Quat.yaw(Math.PI / 2));
        west.network.run(100);
        assertAt(flag, 58, 3, 0);
        west.done(ada.modify(cart, new Attributes().at(70, 0, 0)));
        assertAt(flag, 68, 3, 0);

        west.done(ada.eject(cart));
        assertThat(List.of(pole, flag)).noneMatch(west::holds).noneMatch(ada::owns);
        assertAt(named, 1, 0, 0);
    }

    @Test
    void itHasNoMovementOfItsOwnUntilItIsDetached() throws IOException {
        assertThatThrownBy(() -> ada.move(pole, Vec3.ZERO)).hasMessageContaining("moves with its parent");
        assertThatThrownBy(() -> west.done(ada.modify(pole, new Attributes().at(0, 0, 0))))
                .hasMessageContaining("moves with its parent");
        ada.move(cart, new Vec3(60, 0, 0));
        west.network.run(1000);
        west.done(ada.modify(pole, new Attributes().detach()));
        ada.move(cart, new Vec3(70, 0, 0));
        west.network.run(1000);
        assertAt(pole, 60, 0, -2);

        ada.move(pole, new Vec3(5, 0, 0));
        west.network.run(100);
        assertAt(flag, 5, 3, 0);
    }

    @Test
    void itCrossesABorderWithItsParentAndNotBefore() throws IOException {
        TestBubble east = west.neighbour(new BubbleConfig().range(100), 150);
        UUID lance = attach("lance", cart, new Vec3(60, 0, 0));
        UUID trailer = attach("trailer", cart, new Vec3(-100, 0, 0));
        west.network.run(2000);
        assertThat(west.holds(lance)).isTrue();

        ada.move(cart, new Vec3(120, 0, 0));
        west.network.run(3000);
        assertThat(List.of(cart, pole, flag, lance, trailer))
                .allMatch(east::holds)
                .noneMatch(west::holds)
                .allMatch(ada::isPlaced);
        ada.move(cart, new Vec3(130, 0, 0));
        west.network.run(1000);
        assertAt(flag, 130, 3, -2);
        assertAt(trailer, 30, 0, 0);

        ada.move(cart, new Vec3(20, 0, 0));
        west.network.run(3000);
        assertThat(List.of(cart, pole, flag, lance, trailer))
                .allMatch(west::holds)
                .noneMatch(east::holds);
        assertAt(flag, 20, 3, -2);
    }

    @Test
    void itFollowsOverALossyLink() throws IOException {
        TestBubble east = west.neighbour(new BubbleConfig().range(100), 150);
        west.network.faults(0.15, 0.05, Duration.ofMillis(60));
        for (int crossing = 0; crossing < 9; crossing++) {
            ada.move(cart, new Vec3(crossing % 2 == 0 ? 120 : 30, 0, 0));
            west.network.run(400 + 300 * crossing);
        }
        west.network.heal();
        west.network.run(15_000);

        assertThat(List.of(cart, pole, flag)).allMatch(east::holds).noneMatch(west::holds);
        assertAt(flag, 120, 3, -2);
    }

    @Test
    void itIsInjectedAgainAfterItsParentWhenTheBubbleRestarts() throws IOException {
        UUID later =
                west.done(ada.inject(Attributes.named("later").at(10, 0, 0))).id();
        west.done(ada.modify(cart, new Attributes().attachTo(later, Vec3.ZERO, Quat.IDENTITY)));
        west.network.add(
                west.address, new Bubble(new BubbleConfig().id(TestBubble.ID).random(west.network.random())));
        west.network.run(30_000);
        ada.move(later, new Vec3(20, 0, 0));
        west.network.run(100);

        assertAt(flag, 20, 3, -2);
    }

    @Test
    void whatCannotBeAttachedIsRefused() throws IOException {
        assertThatThrownBy(() -> attach("tick", bob.avatarId(), Vec3.ZERO)).hasMessageContaining("have the same owner");
        assertThatThrownBy(() -> attach("lost", new UUID(1, 1), Vec3.ZERO))
                .hasMessageContaining("the parent is not in this bubble");
        assertThatThrownBy(() -> west.done(ada.modify(cart, new Attributes().attachTo(flag, Vec3.ZERO, Quat.IDENTITY))))
                .hasMessageContaining("attached to itself");
        assertThatThrownBy(() -> west.done(
                        ada.inject(Attributes.named("odd").parent(cart).metadata("vwip:attached", true))))
                .hasMessageContaining("seven numbers");
        assertThatThrownBy(() -> west.done(ada.modify(cart, new Attributes().owner(bob.id()))))
                .hasMessageContaining("detach what is attached");
        assertThatThrownBy(() -> west.done(ada.modify(flag, new Attributes().owner(bob.id()))))
                .hasMessageContaining("have the same owner");

        UUID last = flag;
        for (int count = 2; count < 256; count++) {
            last = attach("link", last, Vec3.ZERO);
        }
        assertThatThrownBy(() -> attach("extra", cart, Vec3.ZERO)).hasMessageContaining("at most 256");
    }
}
