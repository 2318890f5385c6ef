package dev.vwip.participant;

import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;

/** All that a participant has told its listener, in order. */
final class Heard implements ParticipantListener {
    record Moved(UUID id, Vec3 location) {}

    record Lost(UUID id, String reason) {}

    record Refused(String reason) {}

    final List<Object> all = new CopyOnWriteArrayList<>();

    @Override
    public void onEvent(Event event) {
        all.add(event);
    }

    @Override
    public void onMovement(UUID objectId, Pose pose) {
        all.add(new Moved(objectId, pose.location()));
    }

    @Override
    public void onLost(Snapshot object, String reason) {
        all.add(new Lost(object.id(), reason));
    }

    @Override
    public void onRefused(String reason) {
        all.add(new Refused(reason));
    }

    <T> List<T> of(Class<T> type) {
        return all.stream().filter(type::isInstance).map(type::cast).toList();
    }

    List<String> chat() {
        return of(Event.Acted.class).stream()
                .map(Event.Acted::chat)
                .flatMap(Optional::stream)
                .toList();
    }

    List<String> disconnections() {
        return of(Event.Disconnected.class).stream()
                .map(Event.Disconnected::reason)
                .toList();
    }
}
