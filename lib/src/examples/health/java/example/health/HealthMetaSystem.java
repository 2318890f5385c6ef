package example.health;

import dev.vwip.metadata.Entity;
import dev.vwip.metadata.MetaSystem;
import dev.vwip.metadata.MetaSystem.Tick;
import java.util.Set;

/** Publishes each entity's health, so that its observers receive it whenever it changes. */
public final class HealthMetaSystem implements MetaSystem {
    @Override
    public String name() {
        return "health";
    }

    @Override
    public Set<String> owns() {
        return Set.of("health");
    }

    @Override
    public Set<String> runsAfter() {
        return Set.of("lava");
    }

    @Override
    public boolean parallel() {
        return true;
    }

    @Override
    public void update(Entity entity, Tick tick) {
        entity.components()
                .get(Health.class)
                .ifPresent(health -> entity.metadata().set("health", health.wholePoints()));
    }
}
