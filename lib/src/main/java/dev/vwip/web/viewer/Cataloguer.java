package dev.vwip.web.viewer;

import dev.vwip.capture.decode.BodyLayout;
import dev.vwip.capture.decode.LruMap;
import dev.vwip.capture.history.BodyReferences;
import dev.vwip.capture.history.CapturedBubble;
import dev.vwip.capture.history.HistoryView;
import dev.vwip.capture.history.LoggedMessage;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.web.viewer.MessageCatalog.Subject;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Fills a {@link MessageCatalog}, by playing the history once from each bubble's side. */
final class Cataloguer {
    private static final int REMEMBERED = 4096;

    private final WorldHistory history;
    private final MessageCatalog catalog;
    private final Map<CapturedBubble, Side> sides = new HashMap<>();
    private final Map<UUID, Subject> subjects = new HashMap<>();

    /** For each recent action, the directions of the connections on which it has been seen. */
    private final Map<ByteBuffer, BitSet> actions = new LruMap<>(REMEMBERED);

    /** The numbers of recent requests. */
    private final Map<Asked, Integer> requests = new LruMap<>(REMEMBERED);

    private record Asked(int connection, boolean byBubble, int id) {}

    /** A bubble's world, and what the latest message did to it. */
    private final class Side {
        final HistoryView view;
        final Map<UUID, Snapshot> known = new HashMap<>();
        final Map<Integer, Subject> byIndex = new HashMap<>();
        final List<UUID> touched = new ArrayList<>();

        Side(CapturedBubble bubble) {
            view = history.start(bubble);
            view.watch((id, onlyMoved) -> {
                if (!onlyMoved) {
                    touched.add(id);
                }
            });
        }

        /** Null if the object is as it was, but for its pose. */
        @Nullable
        Topic news(UUID id) {
            Snapshot now = view.find(id);
            if (now == null) {
                return known.remove(id) == null ? null : Topic.DISAPPEAR;
            }
            Subject subject = new Subject(id, now.name(), now.table());
            subjects.merge(id, subject, (old, next) -> old.equals(next) ? old : next);
            byIndex.put(now.object().index(), subjects.get(id));
            Snapshot before = known.put(id, now);
            if (before == null) {
                return Topic.APPEAR;
            }
            return before.name().equals(now.name())
                            && before.ownerId().equals(now.ownerId())
                            && before.object().payload().equals(now.object().payload())
                            && before.extras().metadata().equals(now.extras().metadata())
                    ? null
                    : Topic.CHANGE;
        }
    }

    private Cataloguer(WorldHistory history) {
        this.history = history;
        this.catalog = new MessageCatalog(history);
    }

    static MessageCatalog read(WorldHistory history) throws IOException {
        Cataloguer cataloguer = new Cataloguer(history);
        history.play(1, history.messages(), cataloguer::take);
        return cataloguer.catalog;
    }

    private void take(LoggedMessage message) {
        int number = (int) message.number();
        Topic topic = Topic.of(message);
        boolean aboutObjects = topic == Topic.APPEAR || topic == Topic.CHANGE || topic == Topic.DISAPPEAR;
        boolean first = isFirstToTell(message, topic);
        Subject subject = null;
        Side side = message.peer().isLink() ? null : sides.computeIfAbsent(history.bubbleOf(message.peer()), Side::new);
        if (side != null) {
            side.view.apply(message);
            for (UUID id : side.touched) {
                Topic news = side.news(id);
                if (news != null && aboutObjects) {
                    topic = news;
                    subject = subjects.get(id);
                    first = true;
                }
            }
            side.touched.clear();
        }
        int request = pair(message);
        if (subject == null) {
            subject = request > 0 ? catalog.subject(request) : subjectOf(message, side);
        } else if (request > 0) {
            catalog.requests.put(number, request);
            catalog.put(request, catalog.topic(request), message.peer(), subject);
        }
        catalog.put(number, topic, message.peer(), subject);
        catalog.fromBubble.set(number, message.fromBubble());
        catalog.firstToTell.set(number, first);
        catalog.newsToPeer.set(number, isNewsToPeer(message, topic));
    }

    /** Remembers a request. For an answer, it returns the number of its request, and otherwise 0. */
    private int pair(LoggedMessage message) {
        BodyLayout layout = BodyLayout.of(message.type());
        int connection = message.peer().number();
        if (layout.answers || message.type() == MessageType.REFUSAL) {
            return requests.getOrDefault(new Asked(connection, !message.fromBubble(), Bytes.i32(message.body(), 0)), 0);
        }
        if (layout.asks) {
            requests.put(new Asked(connection, message.fromBubble(), message.id()), (int) message.number());
        }
        return 0;
    }

    private boolean isFirstToTell(LoggedMessage message, Topic topic) {
        return switch (topic) {
            case SAY, ACT -> isNewAction(message);
            case INTERACT -> !message.fromBubble();
            case JOIN, LEAVE -> message.type().name().endsWith("REQUEST");
            case HANDOVER -> message.fromBubble() && message.type().name().endsWith("EVENT");
            default -> topic == Topic.ERROR;
        };
    }

    private static boolean isNewsToPeer(LoggedMessage message, Topic topic) {
        return switch (topic) {
            case MOVE, SESSION -> false;
            case INTERACT, ERROR -> true;
            case JOIN, LEAVE -> message.type().name().endsWith("REQUEST");
            default -> message.fromBubble() && message.type().name().endsWith("EVENT");
        };
    }

    /** One action passes each way at most once, so the same words on the same way again are a new one. */
    private boolean isNewAction(LoggedMessage message) {
        BitSet ways = actions.computeIfAbsent(
                ByteBuffer.wrap(Topic.action(message.decode()).encode()), key -> new BitSet());
        int way = 2 * message.peer().number() + (message.fromBubble() ? 1 : 0);
        if (ways.get(way)) {
            ways.clear();
        }
        boolean fresh = ways.isEmpty();
        ways.set(way);
        return fresh;
    }

    /** An interaction is about its target, which comes last, and any other message about the first object it names. */
    private @Nullable Subject subjectOf(LoggedMessage message, @Nullable Side side) {
        if (message.type().isSessionControl() || message.type() == MessageType.MOVEMENT_BATCH_EVENT) {
            return null;
        }
        BodyReferences references = new BodyReferences(message.type(), message.body());
        boolean last =
                message.type() == MessageType.INTERACT_REQUEST || message.type() == MessageType.INTERACTION_EVENT;
        Subject found = null;
        for (UUID id : references.ids()) {
            Subject named = subjects.get(id);
            found = named != null && (found == null || last) ? named : found;
        }
        return found != null || side == null || references.index() == 0 ? found : side.byIndex.get(references.index());
    }
}
