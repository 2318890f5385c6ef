package dev.vwip.bubble.moderation;

import static dev.vwip.io.text.Plural.counted;

import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.bubble.peer.Request;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/** Carries out a daemon's kicks and bans. */
public final class Moderator implements Chore {
    /** How long a session that is thrown out stays open, so that its participant can learn why. */
    private static final long NOTICE_NANOS = 2_000_000_000L;

    private static final List<String> NAMES = List.of(Sanction.KICK, Sanction.BAN, Sanction.UNBAN);

    private record Notice(Member member, long deadline) {}

    private final Bans bans;
    private final PeerRegistry peers;
    private final BubbleClock clock;
    private final Consumer<String> log;
    private final Queue<Notice> notices = new ArrayDeque<>();

    public Moderator(Bans bans, PeerRegistry peers, BubbleClock clock, Consumer<String> log) {
        this.bans = bans;
        this.peers = peers;
        this.clock = clock;
        this.log = log;
    }

    public static boolean isAddressedBy(Interaction asked) {
        return asked.targetObjectId().equals(Ids.NIL)
                && asked.targetParticipantId().equals(Ids.NIL)
                && NAMES.contains(asked.name());
    }

    /** Answers with a line for people, or throws {@link Refused}. */
    public void answer(Request request, Interaction asked) {
        if (!(request.peer() instanceof Member daemon) || !daemon.isDaemon()) {
            throw Refused.unauthorized("only a daemon may kick, ban and unban");
        }
        Sanction sanction = Sanction.read(asked.payload());
        if (sanction.user().equals(daemon.identifier()) && !asked.name().equals(Sanction.UNBAN)) {
            throw Refused.invalid("a daemon cannot kick or ban itself");
        }
        String done = switch (asked.name()) {
            case Sanction.KICK -> kick(sanction);
            case Sanction.BAN -> ban(sanction);
            default -> unban(sanction.user());
        };
        log.accept(daemon.identifier() + " " + done);
        daemon.send(
                new Mxp.InteractResponse(request.id(), Failure.NONE, asked.reply(asked.name(), Payload.text(done))),
                request.lane());
    }

    private String kick(Sanction sanction) {
        int sessions = kick(sanction.user(), sanction.reason());
        if (sessions == 0) {
            throw Refused.unknown("'" + sanction.user() + "'");
        }
        return "kicked " + sanction.user() + ", which ended " + counted(sessions, "session");
    }

    private String ban(Sanction sanction) {
        String verdict = Bans.describe(bans.ban(sanction.user(), sanction.reason(), sanction.length()));
        return "banned " + sanction.user() + ", which ended " + counted(expel(sanction.user(), verdict), "session");
    }

    private String unban(String user) {
        if (!bans.unban(user)) {
            throw Refused.invalid("'" + user + "' is not banned");
        }
        return "unbanned " + user;
    }

    /** Returns how many sessions the user had. */
    public int kick(String user, String reason) {
        return expel(user, reason.isEmpty() ? "kicked" : "kicked: " + reason);
    }

    private int expel(String user, String verdict) {
        List<Member> sessions = peers.members().stream()
                .filter(member -> member.identifier().equals(user) && !member.isExpelled())
                .toList();
        for (Member member : sessions) {
            member.expel(verdict);
            notices.add(new Notice(member, clock.now() + NOTICE_NANOS));
        }
        return sessions.size();
    }

    @Override
    public boolean isBusy() {
        return !notices.isEmpty();
    }

    @Override
    public void run() {
        while (!notices.isEmpty() && notices.element().deadline() <= clock.now()) {
            notices.remove().member().session().close();
        }
    }
}
