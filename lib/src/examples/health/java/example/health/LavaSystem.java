package example.health;

import dev.vwip.metadata.Entity;
import dev.vwip.metadata.MetaSystem;

/** The game's one rule: an avatar starts with full health, and loses 10 points a second while it is below ground. */
public final class LavaSystem implements MetaSystem {
    private static final double POINTS_PER_SECOND = 10;

    @Override
    public String name() {
        return "lava";
    }

    @Override
    public void update(Entity entity, Tick tick) {
        if (entity.username().isPresent()) {
            double damage = entity.position()[1] < 0 ? POINTS_PER_SECOND * tick.elapsedNanos() / 1e9 : 0;
            Health health = entity.components().get(Health.class).orElseGet(() -> onArrival(entity));
            entity.components().set(health.less(damage));
        }
    }

    /** Metadata follows an avatar from bubble to bubble, and Java components do not. */
    private static Health onArrival(Entity entity) {
        return entity.metadata().get("health", Integer.class).map(Health::new).orElse(Health.FULL);
    }
}
