package dev.vwip.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.bubble.BubbleStatus;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.RefusedException;
import dev.vwip.simulation.VirtualWorld;
import dev.vwip.transport.Counter;
import dev.vwip.users.Role;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class RuleTest {
    private static final Rule NO = new Rule() {
        @Override
        public Role join(Requester who, WorldHandle world) {
            refuseIf(who.name().equals("mallory"), "no Mallory");
            return who.name().equals("root") ? Role.DAEMON : who.role();
        }

        @Override
        public void inject(Requester who, ObjectDraft object, WorldHandle world) {
            refuseIf(object.snapshot().name().equals("bomb"), "no bombs");
        }

        @Override
        public void modify(Requester who, Snapshot before, ObjectDraft after, WorldHandle world) {
            refuseIf(after.snapshot().name().equals("bomb"), "still no bombs");
        }

        @Override
        public void move(Requester who, Snapshot before, Pose to, WorldHandle world) {
            refuseIf(to.y > 10, "no flying");
        }

        @Override
        public Mxp.ActionEvent act(Requester who, Mxp.ActionEvent action, WorldHandle world) {
            refuseIf(action.payload().equals(Payload.text("spam")), "no spam");
            return action;
        }

        @Override
        public Interaction interact(Requester who, Interaction interaction, WorldHandle world) {
            throw new RuleRefusal("no touching");
        }

        @Override
        public void eject(Requester who, Snapshot object, WorldHandle world) {
            refuseIf(who.role() != Role.DAEMON, "no littering");
        }
    };

    private static void refuseIf(boolean condition, String reason) {
        if (condition) {
            throw new RuleRefusal(reason);
        }
    }

    private static Vec3 own(Participant participant) {
        return participant.find(participant.avatarId()).orElseThrow().location();
    }

    @Test
    void eachRefusalReachesItsSenderAndChangesNothing() throws IOException {
        VirtualWorld world = VirtualWorld.of(NO);
        Participant ada = world.join("ada");
        UUID crate = world.await(ada.inject(Attributes.named("crate"))).id();

        assertThatThrownBy(() -> world.join("mallory")).hasMessageEndingWith("no Mallory");
        assertThatThrownBy(() -> world.join(JoinOptions.as("mallory").plain(true)))
                .hasMessageContaining("unauthorized");
        assertThatThrownBy(() -> world.await(ada.inject(Attributes.named("bomb"))))
                .hasMessageEndingWith("no bombs");
        assertThatThrownBy(() -> world.await(ada.modify(crate, Attributes.named("bomb"))))
                .hasMessageEndingWith("still no bombs");
        assertThatThrownBy(() -> world.await(ada.modify(crate, new Attributes().at(0, 20, 0))))
                .hasMessageEndingWith("no flying");
        assertThatThrownBy(() -> world.await(ada.sayConfirmed("spam", 0))).hasMessageEndingWith("no spam");
        assertThatThrownBy(() -> world.await(ada.interact(crate, "open", Payload.NONE)))
                .hasMessageEndingWith("no touching");
        assertThatThrownBy(() -> world.await(ada.eject(crate))).hasMessageEndingWith("no littering");
        ada.move(ada.avatarId(), new Vec3(0, 20, 0));
        world.run(Duration.ofSeconds(5));

        assertThat(world.refusals(ada)).containsExactly("no flying");
        assertThat(ada.objects()).extracting(Snapshot::name).containsExactly("ada", "crate");
        assertThat(ada.objects()).extracting(Snapshot::location).containsOnly(Vec3.ZERO);
        assertThat(world.bubble().objects())
                .extracting(resident -> resident.object().location())
                .containsExactly(Vec3.ZERO, Vec3.ZERO);
        world.await(world.join("root").eject(crate));
        assertThat(world.find("crate")).isEmpty();
    }

    @Test
    void amendmentsReachTheSenderAndEveryoneElse() throws IOException {
        VirtualWorld world = VirtualWorld.of(new Rule() {
            @Override
            public void inject(Requester who, ObjectDraft object, WorldHandle world) {
                object.at(new Vec3(7, 0, 0));
            }

            @Override
            public void modify(Requester who, Snapshot before, ObjectDraft after, WorldHandle world) {
                after.name(before.name());
            }

            @Override
            public void move(Requester who, Snapshot before, Pose to, WorldHandle world) {
                to.y = 0;
            }

            @Override
            public Mxp.ActionEvent act(Requester who, Mxp.ActionEvent action, WorldHandle world) {
                return new Mxp.ActionEvent(action.name(), Ids.NIL, 0, Payload.text("****"));
            }

            @Override
            public Interaction interact(Requester who, Interaction interaction, WorldHandle world) {
                return interaction.reply("greet", Payload.text("from " + who.name()));
            }
        });
        Participant ada = world.join("ada");
        List<String> heard = new ArrayList<>();
        Participant bob = world.join(JoinOptions.as("bob").listener(event -> {
            if (event instanceof Event.Acted acted) {
                heard.add(acted.source().name() + ": " + acted.chat().orElseThrow());
            } else if (event instanceof Event.Interacted asked) {
                asked.answer()
                        .send(
                                Failure.NONE,
                                asked.interaction().name(),
                                asked.interaction().payload());
            }
        }));
        assertThat(own(ada)).isEqualTo(new Vec3(7, 0, 0));

        world.await(ada.modify(ada.avatarId(), Attributes.named("admin")));
        assertThat(ada.find(ada.avatarId()).orElseThrow().name()).isEqualTo("ada");
        ada.move(ada.avatarId(), new Vec3(9, 5, 0));
        world.await(ada.sayConfirmed("darn", 0));
        Interaction answer = world.await(ada.interact(bob.avatarId(), "punch", Payload.NONE));
        world.run(Duration.ofSeconds(2));

        assertThat(own(ada)).isEqualTo(bob.find("ada").orElseThrow().location()).isEqualTo(new Vec3(9, 0, 0));
        assertThat(heard).containsExactly("ada: ****");
        assertThat(answer.name() + " " + answer.payload().asText().orElseThrow())
                .isEqualTo("greet from ada");
    }

    @Test
    void aLaterRulesRefusalUndoesAllThatAnEarlierOneDid() throws IOException {
        List<String> fired = new ArrayList<>();
        VirtualWorld world = VirtualWorld.of(
                new Rule() {
                    @Override
                    public void inject(Requester who, ObjectDraft object, WorldHandle world) {
                        String name = object.snapshot().name();
                        ObjectNode record = world.record(who.name());
                        record.put("all", record.path("all").asText() + name + ";");
                        world.create("shadow of " + name);
                        world.after(
                                Duration.ZERO,
                                later -> fired.add(
                                        later.record("ada").path("all").asText()));
                    }
                },
                NO);
        Participant ada = world.join("ada");
        assertThatThrownBy(() -> world.await(ada.inject(Attributes.named("bomb"))))
                .isInstanceOf(RefusedException.class);
        world.await(ada.inject(Attributes.named("box")));

        assertThat(fired).containsExactly("ada;", "ada;box;");
        assertThat(ada.objects())
                .extracting(Snapshot::name)
                .containsExactlyInAnyOrder("ada", "shadow of ada", "box", "shadow of box");
    }

    @Test
    void aRuleThatThrowsOrMakesNonsenseRefusesOneRequestAndIsReported() throws IOException {
        VirtualWorld world = VirtualWorld.of(new Rule() {
            private WorldHandle kept;

            @Override
            public String name() {
                return "clumsy";
            }

            @Override
            public void start(WorldHandle world) {
                kept = world;
            }

            @Override
            public void inject(Requester who, ObjectDraft object, WorldHandle world) {
                switch (object.snapshot().name()) {
                    case "throw" -> throw new StackOverflowError("the key is under the mat");
                    case "late" -> kept.create("x");
                    case "property" -> object.set("colour", "red");
                    case "long" -> world.create("x".repeat(21));
                    case "nan" -> object.at(new Vec3(Float.NaN, 0, 0));
                    case "stranger" -> object.owner(new UUID(1, 1));
                    case "record" -> world.record("ada").put("x", "x".repeat(70_000));
                    default -> {}
                }
            }
        });
        Participant ada = world.join("ada");
        for (String name : List.of("throw", "late", "property", "long", "nan", "stranger", "record")) {
            assertThatThrownBy(() -> world.await(ada.inject(Attributes.named(name))), name)
                    .isInstanceOf(RefusedException.class)
                    .hasMessageNotContaining("mat");
        }
        world.await(ada.inject(Attributes.named("fine")));

        assertThat(world.bubble().objects()).hasSize(2);
        assertThat(world.bubble().status().counters())
                .containsEntry(Counter.RULE_FAILURES, 7L)
                .containsEntry(Counter.INTERNAL_ERRORS, 0L);
        assertThat(world.log())
                .filteredOn(line -> line.contains("clumsy"))
                .singleElement()
                .asString()
                .contains("under the mat", "RuleTest.java");
    }

    @Test
    void theHandleFindsWhatIsNearAndSeesItsOwnChanges() throws IOException {
        VirtualWorld world = VirtualWorld.of(new Rule() {
            @Override
            public void start(WorldHandle world) {
                for (int x : new int[] {3, 9, 11, 600}) {
                    world.create(new UUID(0, x), "at" + x).at(new Vec3(x, 0, 0));
                }
            }

            @Override
            public Optional<Payload> answer(Requester who, Interaction interaction, WorldHandle world) {
                world.remove(new UUID(0, 3));
                world.change(new UUID(0, 600)).at(new Vec3(1, 0, 0));
                world.create("new").at(new Vec3(5, 0, 0));
                return Optional.of(Payload.text(
                        world.near(Vec3.ZERO, 10).stream().map(Snapshot::name).toList() + " "
                                + world.ownedBy(world.bubble().id()).size()));
            }
        });
        Participant ada = world.join(JoinOptions.as("ada").avatar(new Attributes().at(900, 0, 0)));
        ada.move(ada.avatarId(), new Vec3(2, 0, 0));

        assertThat(world.await(ada.interact(new UUID(0, 9), "look", Payload.NONE))
                        .payload()
                        .asText())
                .hasValue("[at600, ada, new, at9] 4");
        assertThat(ada.objects())
                .extracting(Snapshot::name)
                .containsExactlyInAnyOrder("ada", "at9", "at11", "at600", "new");
    }

    @Test
    void timersRunInVirtualTimeUntilCancelled() {
        List<Long> minutes = new ArrayList<>();
        VirtualWorld world = VirtualWorld.of(new Rule() {
            @Override
            public void start(WorldHandle world) {
                Instant start = world.now();
                RuleTimer chime = world.every(Duration.ofMinutes(15), later -> {
                    minutes.add(Duration.between(start, later.now()).toMinutes());
                    throw new IllegalStateException("cracked");
                });
                world.after(Duration.ofMinutes(20), later -> {
                    chime.cancel();
                    throw new RuleRefusal("not yet");
                });
                world.after(Duration.ofMinutes(50), later -> chime.cancel());
            }
        });
        world.run(Duration.ofHours(2));

        assertThat(minutes).containsExactly(15L, 30L, 45L);
        assertThat(world.log()).hasSize(4).anyMatch(line -> line.endsWith("gave up a timer: not yet"));
    }

    @Test
    void aRuleGivesObjectsActsThroughThemAndHearsOfALeave() throws IOException {
        UUID bell = new UUID(1, 1);
        VirtualWorld world = VirtualWorld.of(new Rule() {
            @Override
            public void start(WorldHandle world) {
                world.create(bell, "bell");
            }

            @Override
            public Role join(Requester who, WorldHandle world) {
                world.create("gift for " + who.name()).owner(who.id());
                return who.role();
            }

            @Override
            public void leave(Requester who, WorldHandle world) {
                world.act(
                        bell,
                        "Chat",
                        Payload.text(
                                who.name() + " had " + world.ownedBy(who.id()).size()));
            }
        });
        List<String> heard = new ArrayList<>();
        Participant bob = world.join(JoinOptions.as("bob").listener(event -> {
            if (event instanceof Event.Acted acted) {
                heard.add(acted.chat().orElseThrow());
            }
        }));
        world.await(world.join("ada").leave());

        assertThat(heard).containsExactly("ada had 2");
        assertThat(bob.owns(world.find("gift for bob").orElseThrow().id())).isTrue();
        assertThatThrownBy(() -> world.await(bob.interact(bell, "ring", Payload.NONE)))
                .hasMessageContaining("no rule answers 'ring'");
        assertThatThrownBy(() -> world.await(bob.eject(bell))).hasMessageContaining("unauthorized");
    }

    @Test
    void eachSideOfABorderMayRefuseOrAmendAHandover() throws IOException {
        VirtualWorld world = new VirtualWorld(new BubbleConfig().range(100).rule(new Rule() {
            @Override
            public void handOver(ObjectDraft object, BubbleInfo target, WorldHandle world) {
                refuseIf(object.snapshot().name().equals("crown"), "no exports");
                object.metadata("stamp", "to " + target.name());
            }
        }));
        Bubble east = world.addNeighbour(
                new BubbleConfig().name("east").range(100).rule(new Rule() {
                    @Override
                    public void arrive(ObjectDraft object, BubbleInfo source, WorldHandle world) {
                        refuseIf(object.snapshot().name().equals("gun"), "no guns");
                        object.at(new Vec3(5, 0, 0));
                    }
                }),
                new Vec3(150, 0, 0));
        Participant ada = world.join("ada");
        for (String name : List.of("crown", "gun", "tea")) {
            world.await(ada.inject(Attributes.named(name).at(120, 0, 0)));
        }
        world.run(Duration.ofSeconds(20));

        assertThat(east.objects())
                .filteredOn(BubbleStatus.Resident::local)
                .singleElement()
                .extracting(resident -> resident.object().view().toString())
                .isEqualTo("{\"position\":[5.0,0.0,0.0],\"stamp\":\"to east\"}");
        assertThat(ada.find("tea").orElseThrow().location()).isEqualTo(new Vec3(155, 0, 0));
        assertThat(world.refusals(ada))
                .containsExactly("'crown' cannot go to east: no exports", "'gun' cannot go to east: no guns");
    }
}
