package dev.vwip.capture.history;

import dev.vwip.capture.Endpoint;
import dev.vwip.capture.ip.FlowKey;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Program;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One connection, with all that the whole capture tells of it: a participant's, or a link from another bubble. It does
 * not change once the capture has been read.
 */
public final class CapturedPeer implements Viewpoint {
    /** The end of a connection that is open when the capture ends. */
    public static final long NEVER = Long.MAX_VALUE;

    /** Side 0 is the direction that was seen first. Each has the addresses that it began with, and its session id. */
    final FlowKey[] routes;

    final long[] lastNanos = {-1, -1};
    final boolean[] acknowledges = new boolean[2];
    /** By side and packet id, the position at which a late datagram was handled. */
    final Int2LongMap[] handledAt = {new Int2LongOpenHashMap(0), new Int2LongOpenHashMap(0)};

    /** The latest in each direction, where the join is not in the capture. */
    final @Nullable Interaction[] interactions = new Interaction[2];

    int bubbleSide = -1;
    boolean link;
    boolean extended;
    String name = "";
    UUID participantId = Ids.NIL;
    UUID avatarId = Ids.NIL;
    Mxp.@Nullable JoinRequest join;
    Mxp.@Nullable JoinResponse welcome;
    long messages;
    long first;
    long last;
    long end = NEVER;

    private final int number;

    CapturedPeer(int number, FlowKey firstRoute) {
        this.number = number;
        this.routes = new FlowKey[] {firstRoute, firstRoute.reversed(0)};
    }

    /** Its place in {@link WorldHistory#connections}. */
    public int number() {
        return number;
    }

    /** A message id of this connection, as a key among those of all connections. */
    public long key(int messageId) {
        return (long) number << 32 | Integer.toUnsignedLong(messageId);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Endpoint address() {
        return route(false).from();
    }

    public Endpoint bubbleAddress() {
        return route(false).to();
    }

    /** The addresses and the session id with which one direction began. */
    public FlowKey route(boolean fromBubble) {
        return routes[fromBubble ? bubbleSide : 1 - bubbleSide];
    }

    /** Whether both its ends are bubbles. */
    public boolean isLink() {
        return link;
    }

    /** Whether both ends speak vwip's extension. */
    public boolean extended() {
        return extended;
    }

    /** The nil id, where the capture does not tell. */
    public UUID participantId() {
        return participantId;
    }

    /** The nil id, where the capture does not tell. */
    public UUID avatarId() {
        return avatarId;
    }

    /** Whether it was open before the capture began, so that its first view is missing. */
    public boolean joinedEarlier() {
        return join == null && welcome == null && !link;
    }

    /** The recorded join, or else one that says what the capture tells of it. That one has no secret. */
    public Mxp.JoinRequest join() {
        String identifier = name.isEmpty() ? "peer-" + (number + 1) : name;
        return join != null ? join : new Mxp.JoinRequest(Ids.NIL, avatarId, "", "", identifier, "", 0, "", program());
    }

    public Mxp.@Nullable JoinResponse welcome() {
        return welcome;
    }

    public Program program() {
        return extended ? Program.EXTENDED : Program.PLAIN;
    }

    public boolean wasRefused() {
        return welcome != null && welcome.failureCode() != Failure.NONE;
    }

    /** The number of its first message. */
    public long first() {
        return first;
    }

    /** The number of the first message at which it has left, been refused or been silent too long; or {@link #NEVER}. */
    public long end() {
        return end;
    }

    /** Whether it is connected once so many messages have passed. */
    public boolean isOpenAt(long position) {
        return (joinedEarlier() || first <= position) && position < end;
    }

    /** The position at which it handled a message of its bubble's that {@linkplain DeliveryTracker came late}, or else 0. */
    public long handledAt(LoggedMessage message) {
        return handledAt[bubbleSide].get(message.packet());
    }

    @Override
    public boolean hears(CapturedPeer peer) {
        return peer.number == number;
    }
}
