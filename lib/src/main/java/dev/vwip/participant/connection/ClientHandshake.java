package dev.vwip.participant.connection;

import dev.vwip.participant.connection.Disconnection.Cause;
import dev.vwip.transport.Node;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Program;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How every client begins and ends one session: JOIN and its answer, LEAVE from either side, and why it is over. All
 * that comes between goes to the listener.
 */
public final class ClientHandshake implements SessionListener {
    /** A farewell that lasts for as long as the session does. */
    public static final long PATIENT_FAREWELL_NANOS = 3_600_000_000_000L;

    /** How long an acknowledged LEAVE waits for its answer, which is not guaranteed. */
    private static final long LEAVE_RESPONSE_NANOS = 500_000_000;

    private static final int MAX_EARLY_MESSAGES = 4096;

    /** The client. */
    public interface Listener {
        /** The bubble has let it in. No message comes before this. */
        void onJoined(Mxp.JoinResponse welcome);

        void onMessage(Message message, int messageId, int packet);

        /** The pose is overwritten after the call. */
        void onMovement(int objectIndex, Pose pose, int packet);

        /** The session is over, and nothing follows. */
        void onEnd(Disconnection disconnection);
    }

    private record Early(Message message, int messageId, int packet) {}

    private final Listener listener;
    private final Session session;
    private final Program program;
    private final int joinId;

    /** Other bubbles send on without waiting for their JOIN_RESPONSE to arrive. */
    private final List<Early> early = new ArrayList<>();

    private BubbleDialect dialect = BubbleDialect.FOREIGN;
    private boolean welcomed;
    private int undelivered;
    private boolean leaving;
    private int leaveId;
    private long farewellNanos;
    private boolean leaveArrived;
    private long closeAt = Node.NEVER;
    private @Nullable Cause cause;
    private String detail = "";
    private Mxp.@Nullable JoinResponse refusal;

    /** Opens a session, and sends the JOIN. */
    public ClientHandshake(Sessions sessions, InetSocketAddress address, Mxp.JoinRequest join, Listener listener) {
        this.listener = listener;
        program = join.program();
        session = sessions.open(address);
        session.listen(this);
        joinId = session.send(Encoded.of(join), Session.GENERAL_LANE, Order.FIRST, null);
    }

    /** For what may be lost without a word. The rest goes through {@link #send}. */
    public Session session() {
        return session;
    }

    /** The message id of the JOIN. */
    public int joinId() {
        return joinId;
    }

    /** Known once the bubble has let it in. */
    public BubbleDialect dialect() {
        return dialect;
    }

    /** Whether it is in, and has not begun to leave. */
    public boolean isJoined() {
        return welcomed && !leaving && session.isOpen();
    }

    /** Sends a message that leaving waits for, and returns its id. */
    public int send(Encoded message, long lane, Runnable onDelivery) {
        undelivered++;
        return session.send(message, lane, Order.LANE, () -> {
            undelivered--;
            onDelivery.run();
        });
    }

    /**
     * Takes leave once all that was sent has arrived, however long that takes. Returns the LEAVE's message id.
     *
     * @param farewellNanos how long the LEAVE itself then waits for its acknowledgement
     */
    public int leave(long farewellNanos) {
        if (!welcomed) {
            close(Cause.LEFT, "");
        } else if (!leaving) {
            leaving = true;
            this.farewellNanos = farewellNanos;
            leaveId = session.send(
                    Encoded.of(new Mxp.LeaveRequest()), Session.GENERAL_LANE, Order.LAST, () -> leaveArrived = true);
        }
        return leaveId;
    }

    /** Ends a farewell that has taken too long, and returns the next deadline. Call it at every poll. */
    public long poll(long now) {
        if (leaving && undelivered == 0) {
            closeAt = Math.min(closeAt, now + (leaveArrived ? LEAVE_RESPONSE_NANOS : farewellNanos));
        }
        if (now >= closeAt) {
            close(leaveArrived ? Cause.LEFT : Cause.LEAVE_UNANSWERED, "");
        }
        return session.isOpen() ? closeAt : Node.NEVER;
    }

    void close(Cause because, String more) {
        cause = because;
        detail = more;
        session.close();
    }

    @Override
    public void onMessage(Message message, int messageId, int packet) {
        if (message instanceof Extension.Refusal why && why.requestId() == (welcomed ? 0 : joinId)) {
            detail = why.reason();
        } else if (!welcomed && message instanceof Mxp.JoinResponse response) {
            answered(response);
        } else if (!welcomed) {
            if (early.size() < MAX_EARLY_MESSAGES) {
                early.add(new Early(message, messageId, packet));
            }
        } else if (message instanceof Mxp.LeaveRequest) {
            session.sendUnguaranteed(Encoded.of(new Mxp.LeaveResponse(messageId, Failure.NONE)));
            close(leaving && undelivered == 0 ? Cause.LEFT : Cause.DISMISSED, detail);
        } else {
            listener.onMessage(message, messageId, packet);
            if (leaving && message instanceof Mxp.LeaveResponse) {
                close(Cause.LEFT, "");
            }
        }
    }

    private void answered(Mxp.JoinResponse response) {
        if (response.failureCode() != Failure.NONE) {
            refusal = response;
            close(Cause.REFUSED, detail);
            return;
        }
        welcomed = true;
        dialect = BubbleDialect.between(program, response.program());
        session.establish(
                Math.min(program.extensionVersion(), response.program().extensionVersion()));
        listener.onJoined(response);
        for (Early waiting : early) {
            if (session.isOpen()) {
                onMessage(waiting.message(), waiting.messageId(), waiting.packet());
            }
        }
        early.clear();
    }

    @Override
    public void onMovement(int objectIndex, Pose pose, int packet) {
        listener.onMovement(objectIndex, pose, packet);
    }

    @Override
    public void onEnd(Session.End end) {
        listener.onEnd(new Disconnection(cause(end), detail, refusal, welcomed, undelivered));
    }

    private Cause cause(Session.End end) {
        if (cause != null) {
            return cause;
        }
        if (end == Session.End.OVERFULL) {
            return Cause.LIMIT;
        }
        if (leaving && undelivered == 0) {
            return Cause.LEAVE_UNANSWERED;
        }
        return welcomed ? Cause.SILENT : Cause.JOIN_UNANSWERED;
    }
}
