package dev.vwip.bubble.admission;

import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.FanoutMeter;
import dev.vwip.bubble.peer.Member;
import dev.vwip.transport.session.Session;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;

/**
 * What each host has cost the bubble across its sessions, so that joining again is no way round a debt, and opening
 * sessions is no way to fill the bubble. A host that keeps to both rates is soon forgotten.
 */
public final class HostAccounts implements Chore {
    /** What a participant's coming and going costs by itself. */
    private static final long VISIT_NANOS = 1_000_000;

    /** Others may share the host, so its debt delays a newcomer by no more than this. */
    private static final long MAX_INHERITED_NANOS = 150_000_000;

    private final FanoutMeter meter;
    private final BubbleClock clock;
    private final long openingNanos;
    private final Map<InetAddress, Long> openings = new HashMap<>();
    private final Map<InetAddress, Long> fanout = new HashMap<>();

    /** A host may open sessions at such a rate that those which time out take about half of {@code capacity}. */
    public HostAccounts(FanoutMeter meter, BubbleClock clock, int capacity) {
        this.meter = meter;
        this.clock = clock;
        this.openingNanos = 10_000_000_000L / (capacity + 1024);
    }

    boolean mayOpen(Session session) {
        InetAddress host = session.peer().getAddress();
        long account = openings.getOrDefault(host, 0L);
        if (account > clock.now()) {
            return false;
        }
        meter.reset();
        meter.addNanos(openingNanos);
        openings.put(host, meter.charge(account));
        return true;
    }

    /** A newcomer starts with what those who left from its host have not paid. */
    void joined(Member member) {
        member.messageAccount = fanout.getOrDefault(member.session().peer().getAddress(), 0L);
    }

    void left(Member member) {
        InetAddress host = member.session().peer().getAddress();
        meter.addUnpaid(member.messageAccount);
        meter.addNanos(VISIT_NANOS);
        fanout.put(host, Math.min(meter.charge(fanout.getOrDefault(host, 0L)), clock.now() + MAX_INHERITED_NANOS));
    }

    @Override
    public boolean isBusy() {
        return !openings.isEmpty() || !fanout.isEmpty();
    }

    @Override
    public void run() {
        openings.values().removeIf(meter::isPaid);
        fanout.values().removeIf(meter::isPaid);
    }
}
