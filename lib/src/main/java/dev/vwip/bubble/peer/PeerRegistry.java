package dev.vwip.bubble.peer;

import dev.vwip.bubble.ChatDialect;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension.SecureAddressEvent;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.SecureAddress;
import java.net.InetAddress;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This bubble as it describes itself, and the participants and neighbours that it has let in. */
public final class PeerRegistry {
    private final Map<UUID, Member> members = new LinkedHashMap<>();
    private final Map<UUID, Link> links = new LinkedHashMap<>();
    private final HeldMessages held = new HeldMessages();
    private final int capacity;
    private final ChatDialect plainChat;
    private final SchemaRegistry schemas;
    private final FanoutMeter meter;
    private final Sessions sessions;
    private final long maxHeldBytes;
    private BubbleInfo self;
    private @Nullable SecureAddressEvent secure;
    private boolean closing;

    /**
     * Starts empty.
     *
     * @param capacity of participants and links together
     * @param maxHeldBytes that all sessions together may hold
     */
    public PeerRegistry(
            BubbleInfo self,
            int capacity,
            ChatDialect plainChat,
            SchemaRegistry schemas,
            FanoutMeter meter,
            Sessions sessions,
            long maxHeldBytes) {
        this.self = self;
        this.capacity = capacity;
        this.plainChat = plainChat;
        this.schemas = schemas;
        this.meter = meter;
        this.sessions = sessions;
        this.maxHeldBytes = maxHeldBytes;
    }

    public HeldMessages held() {
        return held;
    }

    ChatDialect plainChat() {
        return plainChat;
    }

    SchemaRegistry schemas() {
        return schemas;
    }

    FanoutMeter meter() {
        return meter;
    }

    /** Whether peers should be sent only as much as they are ready to take. */
    boolean isShortOfMemory() {
        return sessions.heldBytes() > maxHeldBytes / 4;
    }

    /** Ends the sessions that hold most, until the rest fit. Returns how many that were. */
    public int endLargestHolders() {
        if (sessions.heldBytes() <= maxHeldBytes) {
            return 0;
        }
        int before = sessions.openCount();
        Stream.concat(members().stream(), links().stream())
                .sorted(Comparator.comparingLong(peer -> -peer.session().heldBytes()))
                .toList()
                .stream()
                .takeWhile(peer -> sessions.heldBytes() > maxHeldBytes)
                .forEachOrdered(peer -> peer.close("fell furthest behind when memory ran short"));
        return before - sessions.openCount();
    }

    public BubbleInfo self() {
        return self;
    }

    public void listenAt(InetAddress host, int port) {
        self = self.withAddress(Link.text(host), port);
    }

    /** This bubble as a peer would join it. */
    public BubbleInfo selfFor(Peer peer) {
        return peer.isSecure() && secure != null ? self.withAddress(secure.address(), secure.port()) : self;
    }

    /** Tells the neighbours, and those that link later. */
    public void announceSecure(SecureAddress address) {
        secure = new SecureAddressEvent(
                self.id(), Link.text(address.getAddress()), address.getPort(), address.certifiedName());
        links().forEach(link -> link.tell(secure, Session.GENERAL_LANE));
    }

    /** Whether an id that a peer gave means this bubble: its own in either byte order, or the nil id. */
    public boolean isSelf(UUID id) {
        return id.equals(self.id()) || id.equals(Ids.NIL) || Ids.swapOrder(id).equals(self.id());
    }

    public @Nullable Member member(UUID id) {
        return members.get(id);
    }

    public boolean hasMember(UUID id) {
        return members.containsKey(id);
    }

    public Collection<Member> members() {
        return members.values();
    }

    public @Nullable Link link(@Nullable UUID bubbleId) {
        return links.get(bubbleId);
    }

    public Collection<Link> links() {
        return links.values();
    }

    public int size() {
        return members.size() + links.size();
    }

    public int capacity() {
        return capacity;
    }

    public boolean isFull() {
        return size() >= capacity;
    }

    public void add(Member member) {
        members.put(member.id(), member);
    }

    public void add(Link link) {
        links.put(link.info().id(), link);
        link.tell(secure, Session.GENERAL_LANE);
    }

    public void remove(Member member) {
        members.remove(member.id(), member);
    }

    public void remove(Link link) {
        links.remove(link.info().id(), link);
    }

    /** Whether the bubble is taking leave of its peers. Its world no longer changes. */
    public boolean isClosing() {
        return closing;
    }

    public void close() {
        closing = true;
        members().forEach(member -> member.dismiss(new Mxp.LeaveRequest()));
        links().forEach(link -> link.dismiss(new Mxp.DetachRequest()));
    }
}
