package dev.vwip.participant;

import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionLimits;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Program;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.ObjIntConsumer;

/** A bubble with a sound transport and no world. It grants JOIN, INJECT and LEAVE, until a test says otherwise. */
final class ScriptedBubble implements Node, SessionListener {
    static final Program REFERENCE = new Program("reference", 0, 5, 0, 5, 0);

    final UUID id;
    final UUID participantId;
    final InetSocketAddress address;
    final List<Message> received = new ArrayList<>();

    private final Program program;
    private final Sessions sessions;
    private final Map<MessageType, ObjIntConsumer<Message>> script = new EnumMap<>(MessageType.class);
    private Session session;
    private Runnable wake;
    private int lastIndex;
    private int lastMessageId;

    ScriptedBubble(SimulatedNetwork network, Program program) {
        this.program = program;
        id = Ids.random(network.random());
        participantId = Ids.random(network.random());
        sessions = new Sessions(network.random(), new Counters(), SessionLimits.DEFAULT, opened -> {
            session = opened;
            return this;
        });
        on(MessageType.JOIN_REQUEST, (join, messageId) -> answerJoin(messageId, Failure.NONE));
        on(MessageType.LEAVE_REQUEST, (leave, messageId) -> send(new Mxp.LeaveResponse(messageId, Failure.NONE)));
        on(MessageType.INJECT_REQUEST, (inject, messageId) -> {
            send(new Mxp.InjectResponse(messageId, Failure.NONE));
            show(((Mxp.InjectRequest) inject).object(), participantId);
            if (program.extended()) {
                send(new Mxp.SynchronizationEndEvent());
            }
        });
        address = network.add(this);
    }

    ScriptedBubble on(MessageType type, ObjIntConsumer<Message> then) {
        script.put(type, then);
        return this;
    }

    void answerJoin(int requestId, int code) {
        session.establish(1);
        send(new Mxp.JoinResponse(requestId, code, id, participantId, Ids.NIL, "scripted", "", 100, 200, 0, program));
    }

    /** Tells of an object under a new index, which it returns. */
    int show(ObjectState object, UUID ownerId) {
        send(new Mxp.PerceptionEvent(object.withIdentity(object.id(), ++lastIndex, ownerId)));
        return lastIndex;
    }

    /** Everything goes in one lane, so in order. */
    int send(Message message) {
        wake.run();
        return session.send(message, Session.GENERAL_LANE);
    }

    int lastMessageId() {
        return lastMessageId;
    }

    <T> List<T> received(Class<T> type) {
        return received.stream().filter(type::isInstance).map(type::cast).toList();
    }

    @Override
    public void onMessage(Message message, int messageId, int packet) {
        received.add(message);
        lastMessageId = messageId;
        script.getOrDefault(message.type(), (ignored, id) -> {}).accept(message, messageId);
    }

    @Override
    public void onMovement(int objectIndex, Pose pose, int packet) {
        received.add(new Mxp.MovementEvent(objectIndex, pose.location(), pose.orientation()));
    }

    @Override
    public void onEnd(Session.End end) {}

    @Override
    public void start(InetSocketAddress local, Runnable waker) {
        wake = waker;
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        sessions.receive(from, datagram, length, nowNanos);
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        sessions.flushQueued(nowNanos, out);
        return sessions.poll(nowNanos, out);
    }
}
