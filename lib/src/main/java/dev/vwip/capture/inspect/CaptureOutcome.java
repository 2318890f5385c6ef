package dev.vwip.capture.inspect;

import dev.vwip.capture.decode.BodyLayout;
import dev.vwip.capture.decode.LruMap;
import dev.vwip.capture.history.BodyReferences;
import dev.vwip.capture.history.CapturedBubble;
import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.capture.history.HistoryView;
import dev.vwip.capture.history.LoggedMessage;
import dev.vwip.capture.history.ObjectReport;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.io.BadInputException;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.codec.PackedMovements;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * What a recording came to, told by names in place of ids and times: how each kind of request ended, what the bubbles
 * and their participants saw at the end, and how many messages of each type there were.
 */
public final class CaptureOutcome {
    static final int MAX_NAMES = 200_000;

    private static final int MAX_UNANSWERED = 65_536;
    private static final String NO_ANSWER = "no answer";

    /** How the requests of one participant, type and object ended. */
    static final class Results {
        final SortedMap<String, Long> counts = new TreeMap<>();
        /** A hash of the results in order. */
        long order;

        String describe() {
            return counts.entrySet().stream()
                    .filter(count -> count.getValue() > 0)
                    .map(count -> count.getKey() + (count.getValue() == 1 ? "" : " ×" + count.getValue()))
                    .collect(Collectors.joining(" and "));
        }
    }

    final Map<String, Results> requests = new LinkedHashMap<>();
    /** By viewpoint and object. */
    final Map<String, Map<String, Snapshot>> views = new LinkedHashMap<>();

    final long[] toBubbles = new long[256];
    final long[] fromBubbles = new long[256];
    /** Of objects, participants and bubbles. */
    final Map<UUID, String> labels = new HashMap<>();

    private final WorldHistory history;
    private final Map<CapturedPeer, String> peerLabels = new HashMap<>();
    private final Map<String, Integer> namesakes = new HashMap<>();
    private final Map<Long, Results> unanswered = new LruMap<>(MAX_UNANSWERED);
    private final Map<CapturedPeer, Deque<Results>> interactions = new HashMap<>();
    private final PackedMovements batch = new PackedMovements();
    /** The position before the leaves with which the recording closes. */
    private long closing = CapturedPeer.NEVER;

    public CaptureOutcome(WorldHistory history) throws IOException {
        this.history = history;
        for (CapturedBubble bubble : history.bubbles()) {
            labels.put(bubble.id(), bubbleLabel(bubble));
        }
        for (CapturedPeer peer : history.connections()) {
            if (!peer.isLink()) {
                String name = peer.join().identifier();
                peerLabels.put(peer, numbered("connection", name));
                labels.putIfAbsent(peer.participantId(), "participant " + peerLabels.get(peer));
            }
        }
        labels.remove(Ids.NIL);
        history.play(1, history.messages(), this::take);
        closing = Math.min(closing, history.messages());
        for (CapturedBubble bubble : history.bubbles()) {
            views.put(bubbleLabel(bubble), byLabel(history.view(bubble, closing).objects()));
        }
        finalViews();
    }

    private String bubbleLabel(CapturedBubble bubble) {
        return history.bubbles().size() == 1
                ? "the bubble"
                : "bubble " + (history.bubbles().indexOf(bubble) + 1);
    }

    private void take(LoggedMessage message) {
        MessageType type = message.type();
        if (type.isSessionControl() || message.peer().isLink()) {
            return;
        }
        long[] counts = message.fromBubble() ? fromBubbles : toBubbles;
        if (type == MessageType.MOVEMENT_BATCH_EVENT) {
            for (batch.wrap(message.body(), 0, message.body().length); batch.next(); ) {
                counts[MessageType.MOVEMENT_EVENT.code()]++;
            }
            return;
        }
        counts[type.code()]++;
        if (type == MessageType.LEAVE_REQUEST) {
            closing = Math.min(closing, message.number() - 1);
        } else if (!message.fromBubble() && type != MessageType.LEAVE_RESPONSE) {
            closing = type.guaranteed() ? CapturedPeer.NEVER : closing;
            if (BodyLayout.of(type).asks && type != MessageType.LIST_BUBBLES_REQUEST) {
                asked(message, message.decode());
            }
        } else if (message.fromBubble() && type.guaranteed()) {
            told(message, message.decode());
        }
    }

    private void asked(LoggedMessage message, Message request) {
        ObjectReport injected = ObjectReport.injected(request);
        String subject = "";
        if (injected != null) {
            subject = " for " + label(injected.object(), "participant " + peerLabels.get(message.peer()));
        } else if (request instanceof Mxp.InteractRequest interact) {
            subject = " " + interact.interaction().name() + " for "
                    + label(interact.interaction().targetObjectId());
        } else if (!(request instanceof Mxp.JoinRequest)) {
            subject = " for " + label(new BodyReferences(message.type(), message.body()).firstId());
        }
        Results results = requests.computeIfAbsent(
                peerLabels.get(message.peer()) + ", " + message.type() + subject, key -> new Results());
        requireRoom(requests);
        results.counts.merge(NO_ANSWER, 1L, Long::sum);
        unanswered.put(message.peer().key(message.id()), results);
        if (request instanceof Mxp.InteractRequest) {
            Deque<Results> waiting = interactions.computeIfAbsent(message.peer(), peer -> new ArrayDeque<>());
            if (waiting.size() < MAX_UNANSWERED) {
                waiting.add(results);
            }
        }
    }

    private void told(LoggedMessage message, Message event) {
        ObjectReport shown = ObjectReport.shown(event);
        if (shown != null) {
            label(
                    shown.object(),
                    labels.getOrDefault(shown.object().ownerId(), shown.extras().username()));
        }
        if (event instanceof Message.Response response) {
            Results results = unanswered.remove(message.peer().key(response.requestId()));
            if (event instanceof Mxp.InteractResponse) {
                // The reference bubble answers under the id of its own relayed request; that means the oldest.
                Deque<Results> waiting = interactions.getOrDefault(message.peer(), new ArrayDeque<>());
                results = results != null && waiting.remove(results) ? results : waiting.poll();
            }
            if (results != null) {
                results.counts.merge(NO_ANSWER, -1L, Long::sum);
                results.counts.merge(Failure.describe(response.failureCode()), 1L, Long::sum);
                results.order = 31 * results.order + 1 + response.failureCode();
            }
        }
    }

    /** What is told after the first closing leave still counts, but not what those leaves take out of view. */
    private void finalViews() throws IOException {
        Map<CapturedPeer, HistoryView> open = new HashMap<>();
        Map<CapturedPeer, Map<UUID, Snapshot>> seen = new HashMap<>();
        history.play(1, history.messages(), message -> {
            CapturedPeer peer = message.peer();
            if (peer.isLink() || peer.end() <= closing || message.number() >= peer.end()) {
                return;
            }
            HistoryView view = open.computeIfAbsent(peer, history::start);
            if (message.number() > closing) {
                seen.computeIfAbsent(peer, key -> keptFromNowOn(view));
            }
            view.apply(message);
        });
        for (CapturedPeer peer : history.connections()) {
            HistoryView view = open.remove(peer);
            Map<UUID, Snapshot> kept = seen.remove(peer);
            if (view != null) {
                views.put(
                        Objects.requireNonNull(peerLabels.get(peer)),
                        byLabel(kept == null ? view.objects() : kept.values()));
            }
        }
    }

    /** The view's objects, which follow its changes and stay when it loses them. */
    private static Map<UUID, Snapshot> keptFromNowOn(HistoryView view) {
        Map<UUID, Snapshot> objects = new LinkedHashMap<>();
        view.objects().forEach(object -> objects.put(object.id(), object));
        view.watch((id, onlyMoved) -> {
            Snapshot now = view.find(id);
            if (now != null) {
                objects.put(id, now);
            }
        });
        return objects;
    }

    private Map<String, Snapshot> byLabel(Collection<Snapshot> objects) {
        Map<String, Snapshot> byLabel = new LinkedHashMap<>();
        objects.forEach(object -> byLabel.put(label(object.object(), ""), object));
        return byLabel;
    }

    private String label(UUID id) {
        return labels.getOrDefault(id, "an unknown object");
    }

    /** An object is known by its first name. Namesakes are told apart by their owner, and then by their order. */
    private String label(ObjectState object, String owner) {
        String known = labels.get(object.id());
        if (known == null) {
            String name = object.name().isEmpty() ? "an unnamed object" : object.name();
            String who = owner.replaceFirst("^participant ", "");
            known = numbered("object", who.isEmpty() || who.equals(name) ? name : who + "'s " + name);
            if (!object.id().equals(Ids.NIL)) {
                labels.put(object.id(), known);
                requireRoom(labels);
            }
        }
        return known;
    }

    private String numbered(String kind, String name) {
        int count = namesakes.merge(kind + name, 1, Integer::sum);
        requireRoom(namesakes);
        return count == 1 ? name : name + " (" + count + ")";
    }

    private static void requireRoom(Map<?, ?> names) {
        if (names.size() > MAX_NAMES) {
            throw new BadInputException("too many to compare: it has more than " + MAX_NAMES
                    + " objects or kinds of request; take a part with `capture cut`");
        }
    }
}
