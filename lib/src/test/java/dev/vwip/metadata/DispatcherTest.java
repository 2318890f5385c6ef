package dev.vwip.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.io.BadInputException;
import dev.vwip.metadata.MetaSystem.Scope;
import dev.vwip.metadata.dispatch.Dispatcher;
import dev.vwip.testkit.PluginJars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DispatcherTest {
    private static final long SECOND = 1_000_000_000;
    private final List<Dispatcher.Failure> failures = new ArrayList<>();
    private final Dispatcher dispatcher = new Dispatcher(failures::add);

    private record Step(String name, Set<String> runsAfter, boolean parallel, Scope scope, Consumer<Entity> work)
            implements MetaSystem {
        @Override
        public void update(Entity entity, Tick tick) {
            work.accept(entity);
        }
    }

    private void register(String name, Consumer<Entity> work, String... after) {
        dispatcher.register(new Step(name, Set.of(after), false, Scope.ALL, work));
    }

    @Test
    void aSystemFinishesBeforeThoseThatRunAfterIt() {
        List<String> calls = new ArrayList<>();
        register("c", entity -> calls.add("c"), "b", "peers");
        register("a", entity -> calls.add("a"));
        register("b", entity -> calls.add("b"), "a");
        dispatcher.run(List.of(Thing.prop(), Thing.prop()), 0);
        assertThat(calls).containsExactly("a", "a", "b", "b", "c", "c");
    }

    @Test
    void namesWhatIsWrongWithTheOrder() {
        register("z", entity -> {}, "a");
        register("a", entity -> {}, "b");
        assertThatThrownBy(dispatcher::order)
                .hasMessage(
                        "metadata system 'a' runs after 'b', which is not registered; there are peers, entities, z, a");
        register("b", entity -> {}, "a");
        assertThatThrownBy(dispatcher::order)
                .hasMessage("metadata systems wait for each other: a runs after b runs after a");
        assertThatThrownBy(() -> register("b", entity -> {})).hasMessage("there are two metadata systems named 'b'");
    }

    @Test
    void eachSystemGetsTheEntitiesOfItsScope() {
        Thing still = Thing.prop();
        Thing moved = Thing.prop();
        dispatcher.register(new Step(
                "few",
                Set.of(),
                false,
                Scope.CHANGED,
                entity -> entity.metadata().set("few", true)));
        assertThat(dispatcher.wantsAll()).isFalse();
        register("all", entity -> entity.metadata().set("all", true));
        assertThat(dispatcher.wantsAll()).isTrue();
        dispatcher.run(List.of(still, moved), List.of(moved), 0);
        assertThat(still.metadata().toJson()).hasToString("{\"all\":true}");
        assertThat(moved.metadata().toJson()).hasToString("{\"few\":true,\"all\":true}");
    }

    @Test
    void aParallelSystemHasTwoEntitiesInHandAtOnce() {
        Phaser meeting = new Phaser(2);
        List<Thing> things = Stream.generate(Thing::prop).limit(1000).toList();
        dispatcher.register(new Step("both", Set.of(), true, Scope.ALL, entity -> {
            meetOnce(meeting);
            entity.metadata().set("seen", true);
        }));
        dispatcher.run(things, 0);
        assertThat(failures).isEmpty();
        assertThat(things).allMatch(thing -> thing.metadata().hasChanges());
    }

    private static void meetOnce(Phaser meeting) {
        try {
            if (meeting.getPhase() == 0 && meeting.arrive() == 0) {
                meeting.awaitAdvanceInterruptibly(0, 60, TimeUnit.SECONDS);
            }
        } catch (InterruptedException | TimeoutException e) {
            meeting.forceTermination();
            throw new AssertionError(e);
        }
    }

    @Test
    void aThrowingSystemIsReportedEveryTenSecondsAndTheRestGoOn() {
        Thing prop = Thing.prop();
        Thing avatar = Thing.avatar(0, 0, 0, 1);
        register(
                "names",
                entity -> entity.metadata().set("tag", entity.username().orElseThrow(NoClassDefFoundError::new)));
        register("later", entity -> entity.metadata().set("later", true), "names");
        for (int second = 0; second <= 15; second++) {
            dispatcher.run(List.of(prop, avatar), second * SECOND);
        }
        assertThat(failures).extracting(Dispatcher.Failure::count).containsExactly(1L, 10L);
        assertThat(failures.get(0).entity()).isEqualTo(prop.id());
        assertThat(prop.metadata().toJson()).hasToString("{\"later\":true}");
        assertThat(avatar.metadata().toJson()).hasToString("{\"tag\":\"ada\",\"later\":true}");
    }

    @Test
    void theHealthPluginPublishesHealthWhenItChanges(@TempDir Path scratch) throws IOException {
        Plugins.load(PluginJars.health(scratch)).forEach(dispatcher::register);
        assertThat(dispatcher.order()).containsExactly("lava", "health");
        Thing avatar = Thing.avatar(0, 0, 0, 1);
        Thing wounded = Thing.avatar(0, 0, 0, 1);
        wounded.metadata().set("health", 40);
        List<Thing> world = List.of(avatar, wounded, Thing.prop());
        dispatcher.run(world, 0);
        assertThat(avatar.metadata().drainChanges()).hasToString("{\"health\":100}");
        dispatcher.run(world, SECOND);
        assertThat(avatar.metadata().hasChanges()).isFalse();
        avatar.position()[1] = -1;
        dispatcher.run(world, 3 * SECOND);
        assertThat(world)
                .extracting(thing -> thing.metadata().toJson().toString())
                .containsExactly("{\"health\":80}", "{\"health\":40}", "{}");
    }

    @Test
    void saysWhyAPluginDoesNotLoad(@TempDir Path scratch) throws IOException {
        Path jar = scratch.resolve("a.jar");
        assertThatThrownBy(() -> Plugins.load(jar)).isInstanceOf(NoSuchFileException.class);
        Files.writeString(jar, "text");
        assertThatThrownBy(() -> Plugins.load(jar))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("not a jar");
        new JarOutputStream(Files.newOutputStream(jar)).close();
        assertThatThrownBy(() -> Plugins.load(jar))
                .hasMessageContaining("lists no metadata system in META-INF/services/");
        Path broken = PluginJars.custom(scratch, """
                public Custom() { throw new IllegalStateException("no licence"); }
                public String name() { return "x"; }
                public void update(Entity entity, Tick tick) {}
                """);
        assertThatThrownBy(() -> Plugins.load(broken))
                .isInstanceOf(BadInputException.class)
                .hasMessageEndingWith("no licence");
    }
}
