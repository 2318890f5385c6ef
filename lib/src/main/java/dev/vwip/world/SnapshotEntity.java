package dev.vwip.world;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.metadata.Components;
import dev.vwip.metadata.Entity;
import dev.vwip.metadata.Metadata;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.util.Optional;
import java.util.UUID;

/** A snapshot as metadata systems see it. */
record SnapshotEntity(Snapshot snapshot, Metadata metadata, Components components) implements Entity {
    @Override
    public UUID id() {
        return snapshot.id();
    }

    @Override
    public String name() {
        return snapshot.name();
    }

    @Override
    public String typeName() {
        return snapshot.object().typeName();
    }

    @Override
    public float[] position() {
        Vec3 at = snapshot.location();
        return new float[] {at.x(), at.y(), at.z()};
    }

    @Override
    public float[] orientation() {
        Quat turn = snapshot.object().orientation();
        return new float[] {turn.x(), turn.y(), turn.z(), turn.w()};
    }

    @Override
    public Optional<String> username() {
        return Optional.of(snapshot.extras().username()).filter(name -> !name.isEmpty());
    }

    @Override
    public JsonNode state() {
        return snapshot.state();
    }
}
