package dev.vwip.capture.history;

import dev.vwip.capture.Endpoint;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An address that participants are connected to in a capture. */
public final class CapturedBubble implements Viewpoint {
    /** In the order in which their connections end. */
    final List<CapturedPeer> byEnd;

    private final List<CapturedPeer> participants;
    private final Optional<Mxp.JoinResponse> welcome;
    private final Map<UUID, List<CapturedPeer>> byParticipantId;
    private final BitSet numbers = new BitSet();

    CapturedBubble(List<CapturedPeer> participants) {
        this.participants = List.copyOf(participants);
        byEnd = participants.stream()
                .sorted(Comparator.comparingLong(CapturedPeer::end))
                .toList();
        welcome = participants.stream()
                .sorted(Comparator.comparing(CapturedPeer::wasRefused))
                .map(CapturedPeer::welcome)
                .filter(Objects::nonNull)
                .findFirst();
        byParticipantId = participants.stream()
                .filter(peer -> !peer.participantId.equals(Ids.NIL) && !peer.wasRefused())
                .collect(Collectors.groupingBy(CapturedPeer::participantId));
        participants.forEach(peer -> numbers.set(peer.number()));
    }

    /** Every connection to it, in the order of their first messages. */
    public List<CapturedPeer> participants() {
        return participants;
    }

    /** The first answer to a join, which has the bubble's ranges and the address of its assets. */
    public Optional<Mxp.JoinResponse> welcome() {
        return welcome;
    }

    /** The nil id, where the capture does not tell. */
    public UUID id() {
        return welcome.map(Mxp.JoinResponse::bubbleId).orElse(Ids.NIL);
    }

    @Override
    public String name() {
        return welcome.map(Mxp.JoinResponse::bubbleName).orElse("");
    }

    @Override
    public Endpoint address() {
        return participants.get(0).bubbleAddress();
    }

    @Override
    public boolean hears(CapturedPeer peer) {
        return numbers.get(peer.number());
    }

    public long messages() {
        return participants.stream().mapToLong(peer -> peer.messages).sum();
    }

    /** A participant's latest connection that is open once so many messages have passed. */
    public @Nullable CapturedPeer connectionOf(UUID participantId, long position) {
        List<CapturedPeer> all = byParticipantId.getOrDefault(participantId, List.of());
        for (int i = all.size() - 1; i >= 0; i--) {
            if (all.get(i).isOpenAt(position)) {
                return all.get(i);
            }
        }
        return null;
    }
}
