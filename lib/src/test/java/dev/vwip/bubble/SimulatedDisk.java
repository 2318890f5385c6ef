package dev.vwip.bubble;

import dev.vwip.bubble.Storage.Write;
import dev.vwip.testkit.SimulatedNetwork;
import java.nio.file.FileSystemException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A storage in virtual time. A commit becomes durable halfway through, so a crash may fall on either side of that. */
final class SimulatedDisk implements Storage {
    final Map<Object, Row> rows = new LinkedHashMap<>();
    int halfMillis = 5;
    boolean full;
    int commits;

    private final SimulatedNetwork network;
    private int crashes;

    SimulatedDisk(SimulatedNetwork network) {
        this.network = network;
    }

    /** A commit that is not yet durable is lost, and none is reported. */
    void crash() {
        crashes++;
    }

    Optional<Row.StoredObject> object(UUID id) {
        return Optional.ofNullable((Row.StoredObject) rows.get(id));
    }

    @Override
    public void load(Consumer<Row> each) {
        rows.values().forEach(each);
    }

    @Override
    public CompletableFuture<Void> commit(Collection<Write> writes) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        halfLater(() -> {
            if (full) {
                done.completeExceptionally(new FileSystemException("world.db", null, "the disk is full"));
                return;
            }
            commits++;
            writes.forEach(
                    write -> rows.compute(write.row().key(), (key, old) -> write.deletes() ? null : write.row()));
            halfLater(() -> done.complete(null));
        });
        return done;
    }

    private void halfLater(Runnable step) {
        int before = crashes;
        network.after(halfMillis, () -> {
            if (crashes == before) {
                step.run();
            }
        });
    }
}
