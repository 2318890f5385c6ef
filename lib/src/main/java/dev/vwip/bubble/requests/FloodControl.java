package dev.vwip.bubble.requests;

import dev.vwip.bubble.authority.ObjectAuthority;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.FanoutMeter;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Counters;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Pose;
import dev.vwip.world.space.WorldObject;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Charges each participant for the fan-out that it causes, and slows down one that is in debt. Its guaranteed messages
 * wait in its session, and its movements wait here, the newest for each object. So nothing is lost but telemetry.
 */
public final class FloodControl implements Chore {
    /** What a movement costs before anyone is sent it, as so many receivers. */
    private static final int MOVEMENT_BASE = 4;

    private record Postponed(Pose pose, long position) {}

    private final ObjectAuthority authority;
    private final PeerRegistry peers;
    private final FanoutMeter meter;
    private final BubbleClock clock;
    private final Counters counters;
    private final Map<Member, Map<WorldObject<Peer>, Postponed>> postponed = new LinkedHashMap<>();

    public FloodControl(
            ObjectAuthority authority, PeerRegistry peers, FanoutMeter meter, BubbleClock clock, Counters counters) {
        this.authority = authority;
        this.peers = peers;
        this.meter = meter;
        this.clock = clock;
        this.counters = counters;
    }

    /** Carries a participant's message out on its account. */
    void carryOut(Member member, MessageType type, Runnable work) {
        meter.reset();
        if (type.guaranteed()) {
            work.run();
            meter.add(0, 1);
            member.messageAccount = meter.charge(member.messageAccount);
            pauseIfInDebt(member);
        } else if (member.movementAccount > clock.now()) {
            counters.add(Counter.MOVEMENTS_POSTPONED);
        } else {
            work.run();
            member.movementAccount = meter.charge(member.movementAccount);
        }
    }

    /** A paused session still has a datagram handled now and then, and one holds dozens of requests for large objects. */
    void checkExamination(Peer peer) {
        if (peer instanceof Member member && meter.isExhausted(member.messageAccount)) {
            throw Refused.unsupported(Counter.LIMIT_PENDING_REQUESTS, "too much was asked for at once");
        }
    }

    void pauseIfInDebt(Member member) {
        if (member.messageAccount > clock.now() && member.session().isOpen()) {
            counters.add(Counter.SENDERS_SLOWED);
            member.session().pauseUntil(member.messageAccount);
        }
    }

    /** Takes a movement that has been checked, now or once its sender has paid for the earlier ones. */
    void move(Member member, WorldObject<Peer> object, Pose pose, long position) {
        if (!authority.counts(member, object, pose, position)) {
            return;
        }
        if (member.movementAccount <= clock.now() && (postponed.isEmpty() || !postponed.containsKey(member))) {
            apply(member, object, pose);
        } else {
            counters.add(Counter.MOVEMENTS_POSTPONED);
            Pose copy = new Pose();
            copy.set(pose);
            postponed
                    .computeIfAbsent(member, unused -> new LinkedHashMap<>())
                    .put(object, new Postponed(copy, position));
        }
    }

    private void apply(Member member, WorldObject<Peer> object, Pose pose) {
        meter.reset();
        if (authority.move(member, object, pose)) {
            meter.addMovement(MOVEMENT_BASE + object.observerCount());
            member.movementAccount = meter.charge(member.movementAccount);
        }
    }

    /** Charges a mover's owner for what has just been sent because it moved or stopped. */
    public void chargeOwner(WorldObject<Peer> mover) {
        Member owner = peers.member(mover.ownerId());
        if (owner != null) {
            owner.movementAccount = meter.charge(owner.movementAccount);
        }
        meter.reset();
    }

    @Override
    public boolean isBusy() {
        return !postponed.isEmpty();
    }

    @Override
    public void run() {
        postponed.forEach(this::release);
        postponed
                .entrySet()
                .removeIf(entry ->
                        entry.getValue().isEmpty() || !entry.getKey().session().isOpen());
    }

    private void release(Member member, Map<WorldObject<Peer>, Postponed> movements) {
        Iterator<Map.Entry<WorldObject<Peer>, Postponed>> oldest =
                movements.entrySet().iterator();
        while (oldest.hasNext() && member.movementAccount <= clock.now()) {
            Map.Entry<WorldObject<Peer>, Postponed> movement = oldest.next();
            WorldObject<Peer> object = movement.getKey();
            if (!object.isRemoved()
                    && object.isLocal()
                    && member.controls(object)
                    && authority.counts(
                            member,
                            object,
                            movement.getValue().pose(),
                            movement.getValue().position())) {
                apply(member, object, movement.getValue().pose());
            }
            oldest.remove();
        }
    }
}
