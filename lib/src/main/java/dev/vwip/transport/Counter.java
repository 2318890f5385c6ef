package dev.vwip.transport;

import java.util.Locale;

/** Everything that a bubble or a participant counts. Each kind of drop, and each limit, has its own name. */
public enum Counter {
    DATAGRAMS_RECEIVED("Datagrams received."),
    DATAGRAMS_SENT("Datagrams sent."),
    BYTES_RECEIVED("Bytes of UDP payload received."),
    BYTES_SENT("Bytes of UDP payload sent."),
    MOVEMENTS_RECEIVED("Movements received."),
    MOVEMENTS_SENT("Movements sent to observers."),
    MOVEMENTS_THINNED("Movements left out for a slow or throttled peer."),
    MOVEMENTS_UNPLACED("Short movements dropped, because no recent pose of their object had arrived."),
    RESENDS("Guaranteed datagrams sent again."),
    DUPLICATES("Datagrams dropped because they were seen before."),
    MALFORMED("Datagrams or messages that could not be read."),
    UNKNOWN_TYPE("Frames of an unknown or unexpected type."),
    NO_SESSION("Datagrams that belong to no session and open none, and messages from a peer that was not let in."),
    UNVALIDATED_HELD("Datagrams not sent, because the peer has yet to prove its address."),
    TIMEOUTS("Sessions that ended in silence."),
    GUARANTEED_LOST("Guaranteed messages given up while their peer was still heard from."),
    UNGUARANTEED_DROPPED("Unguaranteed messages dropped before sending."),
    LIMIT_CONNECTIONS("Connections turned away at the limit."),
    LIMIT_QUEUE("Sessions ended because their send queue was full."),
    LIMIT_PARTIAL_MESSAGES("Sessions ended for too many, or too large, partial messages."),
    LIMIT_OBJECTS("Objects refused at the limit."),
    LIMIT_PAYLOAD("Requests refused for the size of a payload."),
    LIMIT_SCHEMAS("Decoder tables refused at the limit."),
    LIMIT_PENDING_REQUESTS("Requests refused because too many await an answer."),
    REFUSED_JOINS("Joins refused."),
    REFUSED_LINKS("Links refused."),
    REFUSED_UNAUTHORIZED("Messages about an object that is not the sender's."),
    REFUSED_UNKNOWN_ID("Messages about an object or participant that is not here."),
    REFUSED_ID_IN_USE("Objects refused because their id is in use."),
    REFUSED_NOT_FINITE("Messages with a NaN or infinite number."),
    REFUSED_INVALID("Messages with a payload, table or metadata that fails its check."),
    HANDOVERS_OUT("Objects handed to a neighbour."),
    HANDOVERS_IN("Objects taken from a neighbour."),
    HANDOVERS_REFUSED("Handovers that a neighbour refused or did not answer."),
    HANDOVERS_EXPIRED("Objects dropped because their owner did not follow in time."),
    SYSTEM_FAILURES("Failures of a metadata system that were reported."),
    INTERNAL_ERRORS("Faults of vwip's own that were survived."),
    LIMIT_HELD_DATAGRAMS("Datagrams left unacknowledged, because too many of their sender's were waiting their turn."),
    NARROW_PATHS("Peers whose paths dropped large datagrams, and who get 1,200 bytes at most."),
    ADDRESS_CHANGES("Peers that moved to another address."),
    REFUSED_BY_RULE("Requests and movements that a rule refused."),
    REFUSED_TOO_FAST("Movements and changes that were faster than the speed limit."),
    RULE_FAILURES("Times that a rule threw, or made a change that the bubble could not take."),
    CORRECTIONS("Poses that the bubble set, and told the object's owner of."),
    LIMIT_MEMORY("Objects, changes and schemas refused, and sessions ended, to stay within the heap."),
    LIMIT_VIEWS("Times that an object was left out of a view, to stay within the heap."),
    SENDERS_SLOWED("Times that a participant's messages were held back for the fan-out that it caused."),
    MOVEMENTS_POSTPONED("Movements put off, and telemetry frames dropped, for the fan-out that their sender caused."),
    ACTIONS_SHED("Actions left out for a peer that is far behind with their source."),
    COMMITS("Groups of changes that were made durable."),
    COMMITS_FAILED("Groups of changes that could not be stored."),
    REFUSED_UNSTORED("Requests refused because their changes could not be stored.");

    private final String help;

    Counter(String help) {
        this.help = help;
    }

    /** Its name in metrics and JSON. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String help() {
        return help;
    }
}
