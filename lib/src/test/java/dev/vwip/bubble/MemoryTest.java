package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.rules.ObjectDraft;
import dev.vwip.rules.Requester;
import dev.vwip.rules.Rule;
import dev.vwip.rules.WorldHandle;
import dev.vwip.testkit.Flooder;
import dev.vwip.transport.Counter;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a bubble does as the shares of its heap run out. */
@Tag("slow")
class MemoryTest {
    private static final Payload LARGE = Payload.text("x".repeat(100_000));

    /** Objects may take 4 MiB, and one participant's half of that. */
    private final TestBubble stage = new TestBubble(new BubbleConfig().heapBytes(12 << 20));

    private List<UUID> fill(Participant owner, String refusal) {
        List<UUID> ids = new ArrayList<>();
        assertThatThrownBy(() -> {
                    while (ids.size() < 100) {
                        ids.add(stage.done(owner.inject(new Attributes().payload(LARGE)))
                                .id());
                    }
                })
                .hasMessageContaining(refusal);
        return ids;
    }

    @Test
    void objectsAreRefusedForOneAndThenForAllButAFullBubbleCanBeEnteredAndEmptied() throws IOException {
        Participant ada = stage.join("ada", 0);
        List<UUID> adas = fill(ada, "a participant's objects take at most 2097152 bytes");
        assertThat(adas).hasSize(20);
        Participant bob = stage.join("bob", 0);
        assertThat(fill(bob, "the bubble's memory for objects is used up")).hasSize(18);
        assertThatThrownBy(() -> stage.done(bob.modify(bob.avatarId(), new Attributes().payload(LARGE))))
                .hasMessageEndingWith("used up");
        assertThat(stage.count(Counter.LIMIT_MEMORY)).isEqualTo(3);

        assertThat(stage.join("late", 0).objects()).hasSize(41);
        stage.done(ada.modify(adas.get(0), new Attributes().payload(Payload.NONE)));
        stage.done(ada.eject(adas.get(1)));
        assertThat(fill(ada, "at most")).hasSize(2);
    }

    @Test
    void giftsFillNeitherTheirReceiversShareNorTheBubble() throws IOException {
        Participant ada = stage.join("ada", 0);
        Participant bob = stage.join("bob", 0);
        Participant cy = stage.join("cy", 0);
        List<UUID> ids = fill(ada, "at most");
        for (UUID id : ids.subList(0, 10)) {
            give(ada, id, bob);
        }
        assertThatThrownBy(() -> give(ada, ids.get(10), bob)).hasMessageEndingWith("half of its limit on memory");
        assertThat(fill(ada, "with those that it gave away")).isEmpty();
        assertThat(fill(bob, "at most")).hasSize(10);

        UUID swelling = stage.done(ada.inject(new Attributes())).id();
        assertThatThrownBy(() -> stage.done(
                        ada.modify(swelling, new Attributes().payload(LARGE).owner(cy.id()))))
                .hasMessageEndingWith("with those that it gave away");

        stage.done(bob.eject(ids.get(0)));
        give(bob, ids.get(1), cy);
        assertThat(fill(ada, "at most")).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"0, 49, objects", "5, 31, objects with awareness"})
    void giftsLeaveHalfOfEachCountFree(float awareness, int fitting, String limit) throws Throwable {
        TestBubble small = new TestBubble(
                new BubbleConfig().limits(new BubbleLimits(9, 999, 100, 999_999, 9, 9, 99, 999_999, 1 << 20)));
        Participant ada = small.join("ada", 0);
        Participant bob = small.join("bob", 0);
        ThrowingCallable gift = () -> {
            UUID id = small.done(ada.inject(new Attributes().awareness(awareness)))
                    .id();
            small.done(ada.modify(id, new Attributes().owner(bob.id())));
        };
        for (int i = 0; i < fitting; i++) {
            gift.call();
        }
        assertThatThrownBy(gift).hasMessageEndingWith("half of its limit on " + limit);
        small.done(bob.inject(new Attributes().awareness(awareness)));
    }

    @Test
    void usersRecordsStopGrowingAtTheirShareAndMayStillShrink() throws IOException {
        TestBubble diaries =
                new TestBubble(new BubbleConfig().heapBytes(12 << 20).rule(new Rule() {
                    @Override
                    public void inject(Requester who, ObjectDraft object, WorldHandle world) {
                        String[] userAndLength = object.snapshot().name().split(" ", 2);
                        world.record(userAndLength[0]).put("diary", "x".repeat(Integer.parseInt(userAndLength[1])));
                    }
                }));
        Participant ada = diaries.join(JoinOptions.as("ada").withoutAvatar());
        // Records may take 256 KiB, and a character is two bytes.
        diaries.done(ada.inject(Attributes.named("0 50000")));
        diaries.done(ada.inject(Attributes.named("1 50000")));

        assertThatThrownBy(() -> diaries.done(ada.inject(Attributes.named("late 60000"))))
                .hasMessageEndingWith("memory for users' records is used up");
        diaries.done(ada.inject(Attributes.named("0 1")));
        diaries.done(ada.inject(Attributes.named("late 50000")));
    }

    private void give(Participant giver, UUID id, Participant receiver) throws IOException {
        stage.done(giver.modify(id, new Attributes().owner(receiver.id())));
    }

    @Test
    void aWorldLargerThanASessionsQueueCanBeJoined() throws IOException {
        TestBubble large = new TestBubble(
                new BubbleConfig().limits(new BubbleLimits(9, 99, 99, 999_999, 9, 9, 99, 999_999, 1 << 20)));
        Participant ada = large.join("ada", 0);
        for (int i = 0; i < 30; i++) {
            large.done(ada.inject(new Attributes().payload(LARGE)));
        }
        RawPeer plain = large.raw().enter(0);
        assertThat(large.join("bob", 0).objects()).hasSize(33);
        large.network.run(5000);
        assertThat(plain.story())
                .filteredOn(type -> type == MessageType.SYNCHRONIZATION_END_EVENT)
                .hasSize(1);
        assertThat(plain.reader.objects).hasSize(33);
    }

    @Test
    void aPeerThatFallsBehindEndsUpWithTheNewestStateAndNothingThatHasGone() throws IOException {
        TestBubble busy = new TestBubble(
                new BubbleConfig().limits(new BubbleLimits(9, 99, 99, 999_999, 9, 9, 99, 999_999, 3 << 20)));
        Participant ada = busy.join("ada", 0);
        Participant slow = busy.join("slow", 0);
        List<UUID> ids = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            ids.add(busy.done(ada.inject(new Attributes())).id());
        }
        slow.throttle(10_000);
        for (UUID id : ids) {
            busy.done(ada.modify(id, new Attributes().payload(LARGE)));
        }
        UUID brief = busy.done(ada.inject(new Attributes())).id();
        for (UUID id : List.of(brief, ids.get(0), ids.get(39))) {
            busy.done(ada.eject(id));
        }
        busy.done(ada.modify(ids.get(38), Attributes.named("newest")));
        slow.throttle(0);
        busy.network.run(10_000);
        assertThat(busy.count(Counter.LIMIT_QUEUE)).isZero();
        assertThat(slow.objects()).containsExactlyInAnyOrderElementsOf(ada.objects());
    }

    @Test
    void thePeerThatHoldsMostIsDroppedWhenTheQueuesOutgrowTheirShare() throws IOException {
        Participant ada = stage.join("ada", 0);
        UUID large = stage.done(ada.inject(new Attributes().payload(LARGE))).id();
        RawPeer hoarder = stage.raw().enter(500);
        hoarder.send(new Mxp.Throttle(1000));
        IntStream.range(0, 20).forEach(i -> hoarder.send(new Mxp.ExamineRequest(large, 0)));
        stage.network.run(500);
        assertThat(stage.log).endsWith("raw fell furthest behind when memory ran short");
        assertThat(stage.count(Counter.LIMIT_MEMORY)).isOne();
        assertThat(stage.bubble.status().participants()).hasSize(1);
    }

    @Test
    void viewsStopGrowingAtTheirShare() throws IOException {
        TestBubble tiny = new TestBubble(new BubbleConfig().heapBytes(6 << 20));
        Participant ada = tiny.join("ada", 0);
        for (int i = 0; i < 900; i++) {
            tiny.network.await(ada.inject(new Attributes()));
        }
        int seen = 0;
        for (int i = 0; i < 32; i++) {
            seen = tiny.join("p" + i, 0).objects().size();
        }
        assertThat(tiny.count(Counter.LIMIT_VIEWS)).isPositive();
        assertThat(seen).isBetween(700, 850);
    }

    @Test
    void oneParticipantsSchemasTakeOnlyAShareOfTheirMemory() throws IOException {
        InetSocketAddress greedy =
                stage.network.add(new Flooder(stage.address, Flooder.Kind.SCHEMAS, stage.network.random()));
        stage.network.run(30);
        assertThat(stage.count(Counter.LIMIT_MEMORY)).isPositive();
        stage.network.remove(greedy);
        Participant ada = stage.join("ada", 0);
        assertThat(stage.holds(stage.done(ada.inject(TestBubble.crate())).id())).isTrue();
    }
}
