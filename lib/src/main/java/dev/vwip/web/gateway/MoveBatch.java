package dev.vwip.web.gateway;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.vwip.web.gateway.ObjectNumbers.Numbered;
import dev.vwip.wire.Pose;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** The movements that one user has yet to be told. Only the latest of each object counts. */
final class MoveBatch {
    private static final byte[] START = "{\"event\":\"move\",\"moves\":[".getBytes(US_ASCII);
    private static final byte[] NO_TEXT = {};

    /** The text ends in a comma. With none, it only outdates the object's earlier movements. */
    record Entry(Numbered object, byte[] text) {}

    private final ObjectNumbers numbers;
    private final TextCache texts;
    private final Set<UUID> inView = new HashSet<>();
    private final List<Entry> moved = new ArrayList<>();

    MoveBatch(ObjectNumbers numbers, TextCache texts) {
        this.numbers = numbers;
        this.texts = texts;
    }

    /** The user is being told all about an object, which outdates any movement. Returns the object's index. */
    int restate(UUID id) {
        if (inView.add(id)) {
            numbers.retain(id);
        }
        Numbered object = requireNonNull(numbers.find(id));
        if (!moved.isEmpty()) {
            add(new Entry(object, NO_TEXT));
        }
        return object.index;
    }

    /** 0 for an object that is not in view. */
    int indexOf(UUID id) {
        return inView.contains(id) ? requireNonNull(numbers.find(id)).index : 0;
    }

    /** An object has left the view. Returns the index that it had. */
    int forget(UUID id) {
        int index = restate(id);
        inView.remove(id);
        numbers.release(id);
        return index;
    }

    void forgetAll() {
        inView.forEach(numbers::release);
        inView.clear();
        moved.clear();
    }

    /** Takes the movement of an object that is in view. */
    void move(UUID id, Pose pose) {
        Numbered object = numbers.find(id);
        if (object != null) {
            add(texts.of(object, pose));
        }
    }

    private void add(Entry entry) {
        moved.add(entry);
        if (moved.size() > 2 * inView.size()) {
            dropOutdated();
        }
    }

    private void dropOutdated() {
        long pass = numbers.newPass();
        int first = moved.size();
        for (int i = moved.size() - 1; i >= 0; i--) {
            Entry entry = moved.get(i);
            if (entry.object().visit(pass) && entry.text().length > 0) {
                moved.set(--first, entry);
            }
        }
        moved.subList(0, first).clear();
    }

    /** Gives the message, which is empty if there is nothing to tell, and starts a new batch. It is valid until the next call. */
    ByteBuffer drain() {
        dropOutdated();
        if (moved.isEmpty()) {
            return texts.scratch(0).flip();
        }
        ByteBuffer out = texts.scratch(START.length + 1 + moved.size() * TextCache.MAX_MOVE_BYTES)
                .put(START);
        moved.forEach(entry -> out.put(entry.text()));
        moved.clear();
        return out.position(out.position() - 1).put((byte) ']').put((byte) '}').flip();
    }
}
