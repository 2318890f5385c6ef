package dev.vwip.capture.edit;

import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.CaptureSummary;
import dev.vwip.capture.CaptureWriter;
import dev.vwip.capture.Endpoint;
import dev.vwip.capture.MessageFilter;
import dev.vwip.capture.decode.LruMap;
import dev.vwip.capture.edit.Reframer.Framed;
import dev.vwip.capture.edit.SpanRecorder.Kept;
import dev.vwip.capture.history.BubbleSideView;
import dev.vwip.capture.history.CapturedBubble;
import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.capture.history.EarlierObjects;
import dev.vwip.capture.history.HistoryView;
import dev.vwip.capture.history.LoggedMessage;
import dev.vwip.capture.history.ObjectReport;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.capture.ip.FlowKey;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Plural;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.Packets;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes a span of a capture behind a preamble that makes it stand alone. The preamble has each open connection's
 * recorded opening and tables, then an injection of each object as the bubble had it, then each participant's view as
 * it had been told, and last what was under way. The span's own datagrams follow byte for byte, but for {@link OpeningBatches}.
 */
public final class CaptureCutter {
    private static final Set<MessageType> OPENING = EnumSet.of(
            MessageType.JOIN_REQUEST,
            MessageType.JOIN_RESPONSE,
            MessageType.ATTACH_REQUEST,
            MessageType.ATTACH_RESPONSE,
            MessageType.SCHEMA_TABLE,
            MessageType.ADDRESS_KEY,
            MessageType.THROTTLE);

    private static final Set<MessageType> HANDOVER =
            EnumSet.of(MessageType.HANDOVER_EVENT, MessageType.ENTITY_HANDOVER_EVENT);

    private static final int MAX_HANDOVERS = 4096;

    /** The preamble's packet ids start so far before the span's, which a receiver must take as newer. */
    static final int PACKET_LEAD = 1 << 20;

    /** What was written, and what the source held. */
    public record Result(CaptureSummary source, long connections, long objects, long datagrams) {}

    /** One direction of a connection in the preamble. */
    private static final class Direction {
        final FlowKey route;
        /** The datagrams that had not got through when the span began. */
        final Set<Integer> underWay = new HashSet<>(0);

        int nextPacket;

        Direction(FlowKey route, int firstPacket) {
            this.route = route;
            this.nextPacket = firstPacket;
        }
    }

    private final WorldHistory history;
    private final SpanRecorder span;
    private final CaptureWriter out;
    private final Predicate<CapturedPeer> chosen;
    /** For each connection that is open when the span begins: to the bubble, and from it. */
    private final Map<CapturedPeer, List<Direction>> open = new LinkedHashMap<>();
    /** By object, the last event that told its owner of a handover. */
    private final Map<UUID, LoggedMessage> handovers = new LruMap<>(MAX_HANDOVERS);
    /** Far from the ids that a peer counts up to. */
    private int nextMessage = 2_000_000_001;

    private long objects;
    private long datagrams;

    private CaptureCutter(WorldHistory history, SpanRecorder span, Set<String> peers, CaptureWriter out) {
        this.history = history;
        this.span = span;
        this.out = out;
        Set<CapturedPeer> named = new HashSet<>();
        peers.forEach(word -> named.addAll(history.participants(word)));
        this.chosen = peer -> named.isEmpty() || named.contains(peer);
    }

    /** Of the filter, the times and the peers count. An empty span is a {@link BadInputException}. */
    public static Result cut(InputStream capture, CaptureReader reader, MessageFilter filter, CaptureWriter out)
            throws IOException {
        try (SpanRecorder span = new SpanRecorder(filter.since(), filter.until());
                WorldHistory history = WorldHistory.read(capture, reader, span)) {
            span.finish();
            return new CaptureCutter(history, span, filter.peers(), out).write();
        }
    }

    private Result write() throws IOException {
        if (span.firsts.keySet().stream()
                .map(history::connection)
                .filter(Objects::nonNull)
                .noneMatch(chosen)) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "there is no MXP in that span; the capture has %s in %.3f s",
                    Plural.counted(history.messages(), "message"),
                    history.durationNanos() / 1e9));
        }
        openConnections();
        history.play(1, span.position, message -> {
            if (OPENING.contains(message.type()) && open.containsKey(message.peer())) {
                resend(message);
            } else if (HANDOVER.contains(message.type()) && open.containsKey(message.peer())) {
                noteHandover(message);
            }
        });
        List<LoggedMessage> unanswered = new ArrayList<>();
        List<BubbleSideView> worlds = new ArrayList<>();
        for (CapturedBubble bubble : history.bubbles()) {
            worlds.add(history.advance(history.start(bubble), span.position));
        }
        handovers.entrySet().removeIf(last -> !isInTransit(last.getKey(), last.getValue(), worlds));
        for (BubbleSideView world : worlds) {
            unanswered.addAll(injectObjects(world));
        }
        for (CapturedPeer peer : open.keySet()) {
            if (!peer.isLink()) {
                tellView(peer, history.view(peer, span.position));
            }
        }
        for (LoggedMessage handover : handovers.values()) {
            if (!direction(handover.peer(), true).underWay.contains(handover.packet())) {
                resend(handover);
            }
        }
        for (LoggedMessage request : unanswered) {
            resend(request);
        }
        for (SpanRecorder.Unfinished message : span.unfinished.values()) {
            beginAgain(message);
        }
        span.play(this::copy);
        return new Result(history.summary(), open.size(), objects, datagrams);
    }

    private void noteHandover(LoggedMessage message) {
        ObjectReport gone = ObjectReport.handedOver(message.decode());
        CapturedPeer owner = message.peer();
        if (gone != null && gone.object().ownerId().equals(owner.participantId()) && goesOn(owner)) {
            handovers.put(gone.object().id(), message);
        }
    }

    /** Whether the same participant is in another of the capture's bubbles during the span. */
    private boolean goesOn(CapturedPeer peer) {
        return history.bubbles().stream()
                .filter(bubble -> !bubble.hears(peer))
                .flatMap(bubble -> bubble.participants().stream())
                .anyMatch(other -> other.participantId().equals(peer.participantId()) && other.end() > span.position);
    }

    /** An object that its owner has not yet taken up is injected where it came from, and handed over again. */
    private static boolean isInTransit(UUID id, LoggedMessage handover, List<BubbleSideView> worlds) {
        return worlds.stream().allMatch(world -> world.ownerOf(id) == null)
                && worlds.stream()
                        .anyMatch(world -> world.viewpoint().hears(handover.peer()) && world.find(id) != null);
    }

    private void openConnections() {
        Map<CapturedPeer, List<Kept>> firsts = new HashMap<>();
        span.firsts.forEach((connection, kept) -> firsts.put(history.connection(connection), kept));
        for (CapturedPeer peer : history.connections()) {
            if (chosen.test(peer) && peer.first() <= span.position && peer.isOpenAt(span.position)) {
                List<Kept> own = firsts.getOrDefault(peer, List.of());
                open.put(peer, List.of(direction(peer, false, own), direction(peer, true, own)));
            }
        }
    }

    /** A session that has moved opens at the address that it has when the span begins. */
    private static Direction direction(CapturedPeer peer, boolean fromBubble, List<Kept> firsts) {
        Endpoint bubble = peer.bubbleAddress();
        Endpoint other = firsts.stream()
                .map(first -> first.from().equals(bubble) ? first.to() : first.from())
                .findFirst()
                .orElse(peer.address());
        int session = peer.route(fromBubble).number();
        int packet = firsts.stream()
                .filter(first -> first.from().equals(bubble) == fromBubble)
                .mapToInt(first -> Bytes.i32(first.bytes(), Packets.PACKET_ID_AT) - PACKET_LEAD)
                .findFirst()
                .orElse(1);
        return new Direction(
                fromBubble ? new FlowKey(bubble, other, session) : new FlowKey(other, bubble, session), packet);
    }

    /** Returns the requests that the span may answer. */
    private List<LoggedMessage> injectObjects(BubbleSideView world) throws IOException {
        List<LoggedMessage> unanswered = world.underWay().stream()
                .filter(request -> open.containsKey(request.peer()))
                .toList();
        Set<UUID> coming = unanswered.stream()
                .map(request -> ObjectReport.injected(request.decode()))
                .filter(Objects::nonNull)
                .map(report -> report.object().id())
                .collect(Collectors.toSet());
        for (Snapshot object : world.objects()) {
            LoggedMessage handover = handovers.get(object.id());
            CapturedPeer owner = handover != null && world.viewpoint().hears(handover.peer())
                    ? handover.peer()
                    : world.ownerOf(object.id());
            if (owner != null && open.containsKey(owner) && isWhole(object) && !coming.contains(object.id())) {
                int request = send(owner, false, report(object).injection(owner.extended()));
                send(owner, true, new Mxp.InjectResponse(request, Failure.NONE));
                objects++;
            }
        }
        return unanswered;
    }

    private void tellView(CapturedPeer peer, HistoryView view) throws IOException {
        List<Snapshot> seen =
                view.objects().stream().filter(CaptureCutter::isWhole).toList();
        if (!seen.isEmpty()) {
            send(peer, true, new Mxp.SynchronizationBeginEvent(seen.size()));
            for (Snapshot object : seen) {
                send(peer, true, report(object).perception(peer.extended()));
            }
            send(peer, true, new Mxp.SynchronizationEndEvent());
        }
        Map<Integer, List<Framed>> lost = new LinkedHashMap<>();
        for (LoggedMessage message : view.underWay()) {
            if (!OPENING.contains(message.type())) {
                lost.computeIfAbsent(message.packet(), packet -> new ArrayList<>())
                        .add(new Framed(message.type(), message.id(), message.body()));
            }
        }
        for (Map.Entry<Integer, List<Framed>> datagram : lost.entrySet()) {
            direction(peer, true).underWay.add(datagram.getKey());
            write(direction(peer, true), datagram.getKey(), Reframer.fitted(datagram.getValue()));
        }
    }

    private void beginAgain(SpanRecorder.Unfinished message) throws IOException {
        CapturedPeer peer = history.connection(message.connection());
        if (peer != null && open.containsKey(peer)) {
            Direction direction = direction(peer, message.from().equals(peer.bubbleAddress()));
            for (byte[] frame : message.frames()) {
                byte[] datagram = new byte[Packets.HEADER_BYTES + frame.length];
                int at = Packets.putHeader(datagram, 0, message.session(), direction.nextPacket++, sent(), true);
                System.arraycopy(frame, 0, datagram, at, frame.length);
                write(direction.route, datagram);
            }
        }
    }

    /** A repeat of what the preamble has summed up would look like news, so it is left out. */
    private void copy(Kept kept) throws IOException {
        CapturedPeer peer = history.connection(kept.connection());
        if (peer == null || !chosen.test(peer)) {
            return;
        }
        boolean known = open.containsKey(peer);
        boolean awaited = known
                && kept.from().equals(peer.bubbleAddress())
                && direction(peer, true).underWay.contains(Bytes.i32(kept.bytes(), Packets.PACKET_ID_AT));
        if ((known || peer.first() > span.position) && (!kept.earlier() || awaited)) {
            out.write(
                    kept.epochNanos(),
                    kept.from().toSocketAddress(),
                    kept.to().toSocketAddress(),
                    kept.bytes(),
                    0,
                    kept.bytes().length);
            datagrams++;
        }
    }

    private void resend(LoggedMessage message) throws IOException {
        Direction direction = direction(message.peer(), message.fromBubble());
        write(direction, null, List.of(new Framed(message.type(), message.id(), message.body())));
    }

    private int send(CapturedPeer peer, boolean fromBubble, Message message) throws IOException {
        write(direction(peer, fromBubble), null, List.of(new Framed(nextMessage, message)));
        return nextMessage++;
    }

    private void write(Direction direction, @Nullable Integer packet, List<Framed> messages) throws IOException {
        int id = packet != null ? packet : direction.nextPacket++;
        for (byte[] datagram : Reframer.datagrams(
                direction.route.number(), id, sent(), true, messages, () -> direction.nextPacket++)) {
            write(direction.route, datagram);
        }
    }

    private void write(FlowKey route, byte[] datagram) throws IOException {
        out.write(
                span.startEpochNanos,
                route.from().toSocketAddress(),
                route.to().toSocketAddress(),
                datagram,
                0,
                datagram.length);
    }

    private long sent() {
        return Math.max(0, Packets.time(span.startEpochNanos));
    }

    private Direction direction(CapturedPeer peer, boolean fromBubble) {
        return Objects.requireNonNull(open.get(peer)).get(fromBubble ? 1 : 0);
    }

    private static boolean isWhole(Snapshot object) {
        return !EarlierObjects.isOutline(object.object());
    }

    private static ObjectReport report(Snapshot object) {
        return new ObjectReport(object.object(), object.extras());
    }
}
