package dev.vwip.capture.history;

import dev.vwip.capture.Endpoint;
import dev.vwip.capture.decode.Flow;
import dev.vwip.capture.decode.LruMap;
import dev.vwip.capture.decode.MessageSink;
import dev.vwip.capture.decode.MessageView;
import dev.vwip.capture.decode.NameResolver;
import dev.vwip.capture.decode.PacketView;
import dev.vwip.capture.ip.FlowKey;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.codec.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The one pass over a capture: it logs each message, and works out who is at the ends of each connection. */
final class CaptureSurvey implements MessageSink {
    static final int MAX_CONNECTIONS = 100_000;
    static final int MAX_TABLE_BYTES = 4 << 20;
    private static final long SESSION_TIMEOUT_NANOS = 5_000_000_000L;

    final List<CapturedPeer> peers = new ArrayList<>();
    final Map<Integer, CapturedPeer> byConnection = new HashMap<>();
    final MessageLog log = new MessageLog(peers);
    final Map<UUID, Table> tables = new HashMap<>();
    final Map<Endpoint, BubbleInfo> linked = new LinkedHashMap<>();
    final EarlierObjects earlier = new EarlierObjects();
    long startEpochNanos;
    long nanos;

    /** For connections that were open already: who first moved an index of the other end's. */
    private final Map<FlowKey, CapturedPeer> movers = new LinkedHashMap<>();

    /** By connection and message id, the objects of those connections' unanswered requests. */
    private final Map<Long, UUID> asked = new LruMap<>(NameResolver.MAX_OBJECTS);

    private final DeliveryTracker deliveries = new DeliveryTracker();
    private boolean beganLate;
    private int tableBytes;

    CaptureSurvey(List<Table> given) throws IOException {
        given.forEach(table -> tables.put(table.fingerprint(), table));
    }

    @Override
    public void message(MessageView message) throws IOException {
        Flow flow = message.packet().flow();
        if (log.count() == 0) {
            startEpochNanos =
                    message.packet().datagram().epochNanos() - message.packet().elapsedNanos();
        }
        nanos = Math.max(nanos, message.packet().elapsedNanos());
        CapturedPeer peer = peerOf(flow, message.type());
        int side = side(flow);
        log.append(message, nanos, peer, side);
        peer.routes[side] = flow.origin;
        peer.lastNanos[side] = nanos;
        peer.messages++;
        peer.last = log.count();
        peer.extended |= message.type().extension();
        learn(message, peer, side);
    }

    @Override
    public void packet(PacketView packet) {
        CapturedPeer peer = byConnection.get(packet.flow().connection());
        if (peer != null) {
            deliveries.packet(packet, peer, side(packet.flow()), log.count());
        }
    }

    private static int side(Flow flow) {
        return flow.serial == flow.connection() ? 0 : 1;
    }

    private CapturedPeer peerOf(Flow flow, MessageType type) {
        CapturedPeer peer = byConnection.get(flow.connection());
        if (peer == null) {
            if (peers.size() == MAX_CONNECTIONS) {
                throw new BadInputException("it has more than " + MAX_CONNECTIONS + " connections");
            }
            peer = new CapturedPeer(peers.size(), side(flow) == 0 ? flow.origin : flow.origin.reversed(0));
            peer.first = log.count() + 1;
            peers.add(peer);
            byConnection.put(flow.connection(), peer);
            beganLate |= !type.opens();
        }
        return peer;
    }

    private void learn(MessageView message, CapturedPeer peer, int side) {
        switch (message.type()) {
            case JOIN_REQUEST, JOIN_RESPONSE, ATTACH_REQUEST, ATTACH_RESPONSE -> opening(message.decode(), peer, side);
            case LEAVE_REQUEST, DETACH_REQUEST -> peer.end = Math.min(peer.end, log.count());
            case SCHEMA_TABLE -> table(((Extension.SchemaTable) message.decode()).table());
            case IDENTIFY_REQUEST, HANDOVER_REQUEST, ENTITY_HANDOVER_REQUEST, HANDOVER_CONFIRMATION -> peer.link = true;
            default -> {
                if (beganLate) {
                    clue(message, peer, side);
                }
            }
        }
    }

    private void opening(Message message, CapturedPeer peer, int side) {
        peer.bubbleSide = message.type().opens() ? 1 - side : side;
        if (message instanceof Mxp.JoinRequest join && peer.join == null) {
            peer.join = join;
            peer.name = join.identifier();
            peer.avatarId = join.avatarId();
            peer.extended = join.program().extended();
        } else if (message instanceof Mxp.JoinResponse welcome && peer.welcome == null) {
            peer.welcome = welcome;
            peer.participantId = welcome.participantId();
            peer.avatarId = peer.wasRefused() ? peer.avatarId : welcome.avatarId();
            peer.extended &= welcome.program().extended();
            peer.end = peer.wasRefused() ? log.count() : peer.end;
        } else if (message instanceof Mxp.AttachRequest request) {
            peer.link = true;
            peer.name = request.bubble().name();
            linked.put(peer.routes[side].from(), request.bubble());
        } else if (message instanceof Mxp.AttachResponse response) {
            peer.link = true;
            linked.put(peer.routes[side].from(), response.bubble());
        }
    }

    private void table(byte[] vwt) {
        try {
            Table table = Table.fromBytes(vwt);
            tableBytes += tables.putIfAbsent(table.fingerprint(), table) == null ? vwt.length : 0;
        } catch (BadInputException e) {
            // Its receiver refused it too, so no object has it.
            return;
        }
        if (tableBytes > MAX_TABLE_BYTES) {
            throw new BadInputException("its different decoder tables take more than 4 MiB");
        }
    }

    /** What a message gives away about a connection whose opening is not in the capture. */
    private void clue(MessageView message, CapturedPeer peer, int side) {
        MessageType type = message.type();
        FlowKey route = peer.routes[side];
        if (ObjectReport.SHOWING.contains(type)) {
            ObjectReport shown = ObjectReport.shown(message.decode());
            if (shown != null) {
                earlier.shown(route.from(), shown);
            }
        }
        if (!peer.joinedEarlier()) {
            return;
        }
        switch (type) {
            case MOVEMENT_EVENT -> {
                if (movers.size() < NameResolver.MAX_OBJECTS && side != peer.bubbleSide) {
                    int index = Bytes.i32(message.bytes(), message.start());
                    movers.putIfAbsent(new FlowKey(route.to(), route.to(), index), peer);
                }
            }
            case INJECT_REQUEST, ENTITY_INJECT_REQUEST, MODIFY_REQUEST, PATCH_REQUEST, EJECT_REQUEST -> {
                asked.put(
                        peer.key(message.id()),
                        new BodyReferences(type, message.bytes(), message.start(), message.end()).firstId());
                bubbleIs(peer, 1 - side);
            }
            case INJECT_RESPONSE, MODIFY_RESPONSE, EJECT_RESPONSE -> {
                answered(peer, (Message.Response) message.decode());
                bubbleIs(peer, side);
            }
            case INTERACT_REQUEST -> peer.interactions[side] = ((Mxp.InteractRequest) message.decode()).interaction();
            case INTERACTION_EVENT -> {
                peer.interactions[side] = ((Extension.InteractionEvent) message.decode()).interaction();
                bubbleIs(peer, side);
            }
            case PERCEPTION_EVENT,
                    ENTITY_PERCEPTION_EVENT,
                    INJECTION_EVENT,
                    MODIFICATION_EVENT,
                    EJECTION_EVENT,
                    DISAPPEARANCE_EVENT,
                    OWNED_ACTION_EVENT,
                    MOVEMENT_BATCH_EVENT -> bubbleIs(peer, side);
            default -> {}
        }
    }

    private void answered(CapturedPeer peer, Message.Response response) {
        UUID object = asked.remove(peer.key(response.requestId()));
        if (object != null
                && response.failureCode() == Failure.NONE
                && earlier.changers.size() < NameResolver.MAX_OBJECTS) {
            earlier.changers.putIfAbsent(object, peer);
        }
    }

    /** Where each end does what only a bubble does, it is a link. */
    private static void bubbleIs(CapturedPeer peer, int side) {
        peer.link |= peer.bubbleSide == 1 - side;
        peer.bubbleSide = side;
    }

    /** Settles what is still open, and returns the bubbles in the order in which they were first spoken to. */
    List<CapturedBubble> finish() throws IOException {
        log.flush();
        deliveries.finish();
        guessSides();
        peers.forEach(CaptureSurvey::interacts);
        movers.forEach((key, peer) -> {
            ObjectReport moved = earlier.firstShown(key.to(), key.number());
            if (moved != null && key.to().equals(peer.bubbleAddress())) {
                owns(peer, moved);
            }
        });
        earlier.changers.forEach((id, peer) -> {
            ObjectReport changed = earlier.firstShown(id);
            if (changed != null) {
                owns(peer, changed);
            }
        });
        Map<Endpoint, List<CapturedPeer>> byBubble = new LinkedHashMap<>();
        for (CapturedPeer peer : peers) {
            long heard = peer.lastNanos[1 - peer.bubbleSide];
            long lostAt = (heard < 0 ? peer.lastNanos[peer.bubbleSide] : heard) + SESSION_TIMEOUT_NANOS;
            if (peer.end == CapturedPeer.NEVER && lostAt < nanos) {
                peer.end = log.countAt(lostAt) + 1;
            }
            if (!peer.link) {
                byBubble.computeIfAbsent(peer.bubbleAddress(), key -> new ArrayList<>())
                        .add(peer);
            }
        }
        return byBubble.values().stream().map(CapturedBubble::new).toList();
    }

    /** Movements go both ways. The bubble is then the end that is one elsewhere, or has more peers or the usual port. */
    private void guessSides() {
        Map<Endpoint, Integer> connections = new HashMap<>();
        Set<Endpoint> bubbles = new HashSet<>();
        for (CapturedPeer peer : peers) {
            connections.merge(peer.routes[0].from(), 1, Integer::sum);
            connections.merge(peer.routes[0].to(), 1, Integer::sum);
            if (peer.bubbleSide >= 0) {
                bubbles.add(peer.bubbleAddress());
            }
        }
        Comparator<Endpoint> likelihood = Comparator.<Endpoint, Boolean>comparing(bubbles::contains)
                .thenComparing(end -> connections.getOrDefault(end, 0))
                .thenComparing(end -> end.port() == MxpUrl.DEFAULT_PORT)
                .thenComparing(end -> -end.port());
        for (CapturedPeer peer : peers) {
            FlowKey route = peer.routes[0];
            if (peer.bubbleSide < 0) {
                peer.bubbleSide = likelihood.compare(route.from(), route.to()) > 0 ? 0 : 1;
            }
            peer.link |= peer.joinedEarlier() && bubbles.contains(peer.address());
        }
    }

    /** A participant is the target of an interaction that it gets, and the source of one that it sends. */
    private static void interacts(CapturedPeer peer) {
        Interaction got = peer.interactions[peer.bubbleSide];
        Interaction sent = peer.interactions[1 - peer.bubbleSide];
        if (got != null && peer.participantId.equals(Ids.NIL)) {
            peer.participantId = got.targetParticipantId();
        }
        if (sent != null && peer.participantId.equals(Ids.NIL)) {
            peer.participantId = sent.sourceParticipantId();
        }
    }

    private static void owns(CapturedPeer peer, ObjectReport report) {
        if (peer.participantId.equals(Ids.NIL)) {
            peer.participantId = report.object().ownerId();
        }
        if (peer.name.isEmpty()
                && !report.extras().username().isEmpty()
                && peer.participantId.equals(report.object().ownerId())) {
            peer.name = report.extras().username();
            peer.avatarId = report.object().id();
        }
    }
}
