package dev.vwip.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.metadata.Components;
import dev.vwip.metadata.Entity;
import dev.vwip.metadata.Metadata;
import dev.vwip.wire.Extras;
import dev.vwip.wire.ObjectState;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class SnapshotTest {
    @Test
    void aSystemSeesTheObjectsIdAndNames() {
        UUID id = new UUID(1, 2);
        Snapshot crate = new Snapshot(ObjectState.blank(id).withNames("crate", "prop"), Extras.NONE, null);

        assertThat(crate.asEntity(new Metadata(), new Components()))
                .extracting(Entity::id, Entity::name, Entity::typeName)
                .containsExactly(id, "crate", "prop");
    }
}
