package dev.vwip.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.vwip.capture.RecordedWorld;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.load.derive.ScenarioDraft;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.table.Table;
import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.Failure;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Records a session, derives a scenario from it, and runs that against a new bubble. */
class DerivedScenarioTest {
    private static final String AWKWARD = "--radius $x \"q\" 'r' \\ # {a} &";

    private final RecordedWorld world = new RecordedWorld(1);
    private final SimulatedPlatform simulation = new SimulatedPlatform();

    @TempDir
    private Path folder;

    private String yaml = "";

    DerivedScenarioTest() throws IOException {}

    private Scenario derive(byte[] capture) throws IOException {
        try (WorldHistory history = RecordedWorld.history(capture)) {
            ScenarioDraft draft = new ScenarioDraft(history, history.bubble(""), "s");
            for (Map.Entry<String, byte[]> file : draft.files().entrySet()) {
                Files.write(folder.resolve(file.getKey()), file.getValue());
            }
            yaml = draft.yaml();
            return SimulatedPlatform.scenario(Files.writeString(folder.resolve("s.yaml"), yaml));
        }
    }

    private Participant join(String name, Attributes avatar) throws IOException {
        Participant participant = new Participant(
                world.address, world.url, JoinOptions.as(name).avatar(avatar).random(world.network.random()));
        world.network.add(participant);
        world.network.await(participant.ready());
        return participant;
    }

    private Participant witness() throws IOException {
        Participant witness = new Participant(
                simulation.address, MxpUrl.of(simulation.address, simulation.bubble.id()), JoinOptions.as("witness"));
        simulation.network.add(witness);
        simulation.network.await(witness.ready());
        return witness;
    }

    /** What an onlooker perceives of props, chat and actions. */
    private static List<String> story(Participant onlooker) {
        List<String> story = new ArrayList<>();
        onlooker.addListener(event -> {
            if (event instanceof Event.Appeared seen && seen.object().name().equals("door")) {
                story.add("appeared " + seen.object().state());
            } else if (event instanceof Event.Modified changed
                    && changed.object().name().equals("door")) {
                story.add("changed " + changed.object().state()
                        + changed.object().metadata().toJson());
            } else if (event instanceof Event.Disappeared gone
                    && gone.object().name().equals("door")) {
                story.add("gone from " + gone.object().location());
            } else if (event instanceof Event.Acted acted) {
                story.add(acted.action().name() + " "
                        + acted.action().payload().asText().orElse("") + " at "
                        + Math.round(acted.source().location().x()) + ","
                        + Math.round(acted.source().location().z()));
            }
        });
        return story;
    }

    @Test
    void anOnlookerSeesTheSameStory() throws IOException {
        List<String> recorded = story(world.join("onlooker", false));
        Participant ada = world.join("ada", false);
        Participant bob = world.join("bob", true);
        AtomicInteger asked = new AtomicInteger();
        ada.addListener(event -> {
            if (event instanceof Event.Interacted knock) {
                knock.answer()
                        .send(
                                asked.getAndIncrement() < 2 ? Failure.UNAUTHORIZED : Failure.NONE,
                                "knock",
                                Payload.text("who?"));
            }
        });
        world.network.run(500);
        UUID door = world.prop(ada, "door");
        for (int step = 1; step <= 40; step++) {
            world.network.run(100);
            bob.move(bob.avatarId(), new Vec3(Math.min(step, 20) * 0.5f, 0, Math.max(0, step - 20) * 0.5f));
            if (step % 20 == 0) {
                world.network.run(400);
                world.network.await(bob.sayConfirmed(AWKWARD, 0));
                world.network.run(400);
            }
        }
        for (int knock = 0; knock < 3; knock++) {
            world.network.await(bob.interact(door, "knock", Payload.NONE).exceptionally(refused -> null));
            world.network.run(200);
        }
        assertThatThrownBy(() -> world.network.await(bob.eject(door))).hasMessageContaining("unauthorized");
        world.network.await(ada.modify(
                door,
                new Attributes()
                        .set("open", true)
                        .set("name", AWKWARD)
                        .metadata("note", TextNode.valueOf("a\n" + AWKWARD))));
        for (int step = 1; step <= 10; step++) {
            world.network.run(100);
            ada.move(door, new Vec3(0, step, 0));
        }
        for (int wave = 0; wave < 4; wave++) {
            world.network.run(300);
            world.network.await(ada.actConfirmed(ada.avatarId(), "Animate", 0, Payload.text("wave")));
        }
        world.network.await(ada.eject(door));
        world.network.run(200);

        Scenario scenario = derive(world.capture());
        List<String> derived = story(witness());
        LoadResult result = simulation.run(scenario);
        assertThat(derived).as(yaml).hasSize(9).isEqualTo(recorded);
        assertThat(yaml)
                .contains(
                        "walk --to 10,0,10 --speed 5 --rate 10 &",
                        "--times 4 act Animate wave",
                        "fails eject $it",
                        "--times 2 answer \"who?\" --refuse");
        assertThat(yaml.lines().count()).isLessThan(55);
        assertThat(result.value("failures")).as(yaml).isZero();
        assertThat(new SimulatedPlatform().run(scenario.withParticipants(12)).value("joined"))
                .isEqualTo(12);
    }

    @Test
    void aCaptureThatBeginsLateKeepsItsChat() throws IOException {
        Participant ada = world.join("ada", false);
        for (int step = 1; step <= 5; step++) {
            world.network.run(100);
            ada.move(ada.avatarId(), new Vec3(step, 0, 0));
        }
        world.network.await(ada.sayConfirmed("hello", 0));
        world.network.run(500);
        derive(RecordedWorld.edited(world.capture(), line -> line.matches(".*(MOVEMENT|ACTION)_.*") ? line : ""));
        assertThat(yaml).contains("say hello", "walk --to 5,0,0").doesNotContain("left out");
    }

    @Test
    void aCrowdBecomesAGroupForEachKind() throws IOException {
        Table prop = Table.load(TestFiles.testdata("schemas/prop.xml"));
        List<Participant> walkers = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            walkers.add(join("w" + i, Attributes.named("walker-" + i).at(new Vec3(i, 0, 0))));
        }
        List<Participant> talkers = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            talkers.add(join(
                    "t" + i,
                    Attributes.named("talker" + i)
                            .schema(prop)
                            .set("name", AWKWARD)
                            .set("mesh", "m")));
        }
        for (int step = 1; step <= 50; step++) {
            world.network.run(200);
            for (int i = 0; i < walkers.size(); i++) {
                walkers.get(i).move(walkers.get(i).avatarId(), new Vec3(i, 0, step * 0.6f));
            }
            if (step % 10 == 0) {
                talkers.forEach(talker -> talker.say("hi"));
            }
        }
        world.network.run(100);

        Scenario scenario = derive(world.capture());
        assertThat(scenario.groups())
                .extracting(group -> group.name() + group.participants())
                .containsExactly("walker20", "talker3");
        Group group = scenario.groups().get(0);
        assertThat(group.speed()).isCloseTo(3, within(0.05));
        assertThat(group.rate()).isCloseTo(5, within(0.3));
        assertThat(group.area()).isEqualTo(30);
        Participant witness = witness();
        List<String> speakers = new ArrayList<>();
        witness.addListener(event -> {
            if (event instanceof Event.Acted acted) {
                speakers.add(acted.source().state().path("name").asText());
            }
        });
        assertThat(simulation.run(scenario).passed()).isTrue();
        assertThat(speakers).hasSize(15).containsOnly(AWKWARD);
    }

    @Test
    void visitorsArriveAtTheirRate() throws IOException {
        for (int i = 0; i < 24; i++) {
            Participant visitor = world.join("visitor" + i, false);
            world.network.run(100);
            visitor.say("hi");
            world.network.run(400);
            world.network.await(visitor.leave());
        }
        Scenario scenario = derive(world.capture());
        assertThat(yaml).containsPattern("arrivals: (1.9\\d*|2)/s").containsPattern("stay: 5\\d\\dms");
        List<String> story = story(witness());
        assertThat(simulation.run(scenario).passed()).isTrue();
        assertThat(story).hasSizeBetween(24, 27);
    }

    @Test
    void aScriptThatWouldBeTooLongStopsEarlyAndSaysSo() throws IOException {
        Participant ada = world.join("ada", false);
        for (int line = 0; line < 1100; line++) {
            world.network.await(ada.sayConfirmed(line + "x".repeat(900), 0));
        }
        assertThat(derive(world.capture()).groups()).hasSize(1);
        assertThat(yaml).startsWith("# the script of ada stops early").contains("script-file: s-1.vw");
    }

    @ParameterizedTest
    @ValueSource(strings = {"door.pcapng", "story.pcap", "handover.pcap"})
    void theSamplesRunWithNoFailure(String sample) throws IOException {
        assertThat(simulation.run(derive(RecordedWorld.sample(sample))).value("failures"))
                .as(yaml)
                .isZero();
    }

    @Test
    void botsReactAfterTheirScriptsLastLine() throws IOException {
        List<String> story = story(witness());
        LoadResult result = simulation.run(SimulatedPlatform.scenario("""
                duration: 3s
                area: 0
                groups:
                  - {name: host, participants: 1, script: 'on say if $text > 1 act Big $from'}
                  - name: guest
                    participants: 1
                    script: |
                      wait 500ms
                      say word
                      say 2
                      find host --type Avatar --name host-*
                      if fails eject $host {
                        act Refused
                      }
                """));
        assertThat(story).contains("Big guest-1 at 0,0", "Refused  at 0,0");
        assertThat(result.value("failures")).isEqualTo(1);
    }
}
