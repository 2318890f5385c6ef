package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.bubble.Authenticator.Access;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Program;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/**
 * Models MXP's public Java client. It takes a datagram's messages in the order of their ids, and learns of its session
 * only if the first is the ACKNOWLEDGE. It acknowledges every 200 ms, waits no longer than that for an answer, and gives
 * up after 600 ms of silence. It sends its INJECT before it has the JOIN_RESPONSE, and makes up an owner for its object.
 */
class JavaClientTest implements Node {
    private static final long BEAT_NANOS = 200_000_000;
    private static final UUID AVATAR = new UUID(1, 1);
    private static final UUID MADE_UP_OWNER = new UUID(2, 2);
    private static final int AT_ONCE_MILLIS = 20;

    private CompletableFuture<Access> access = CompletableFuture.completedFuture(Access.PARTICIPANT);
    private final TestBubble stage = new TestBubble(new BubbleConfig().authenticator((name, secret) -> access));
    private final InetSocketAddress address = stage.network.add(this);
    private final NaiveReader reader = new NaiveReader(false);
    private final List<Integer> unacknowledged = new ArrayList<>();
    private boolean open;
    private long heardAt;
    private long beatAt;
    private long longestSilence;
    private int nextId;

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long now) {
        PacketReader packet = new PacketReader().wrap(datagram, 0, length);
        if (!open) {
            TreeMap<Integer, MessageType> byId = new TreeMap<>();
            while (packet.nextFrame()) {
                byId.put(packet.messageId(), packet.type());
            }
            assertThat(byId.firstEntry().getValue()).isEqualTo(MessageType.ACKNOWLEDGE);
            packet.rewind();
            open = true;
            heardAt = now;
            beatAt = now + BEAT_NANOS;
        }
        longestSilence = Math.max(longestSilence, now - heardAt);
        heardAt = now;
        if (packet.guaranteedFlag() == 1) {
            unacknowledged.add(packet.packet());
        }
        reader.take(packet);
    }

    @Override
    public long poll(long now, Outbox out) {
        if (open && now >= beatAt) {
            beatAt = now + BEAT_NANOS;
            send(new Mxp.Keepalive(), true);
            if (!unacknowledged.isEmpty()) {
                send(new Mxp.Acknowledge(List.copyOf(unacknowledged)), false);
                unacknowledged.clear();
            }
        }
        return open ? beatAt : NEVER;
    }

    private void send(Message message, boolean guaranteed) {
        byte[] bytes = new byte[Packets.MAX_BYTES];
        byte[] body = message.encode();
        int at = Packets.putHeader(bytes, 0, 1, ++nextId, 0, guaranteed);
        for (int frame = 0; frame < Packets.frameCount(body.length); frame++) {
            at = Packets.putFrame(bytes, at, message.type(), nextId, body, frame);
        }
        stage.network.transmit(new SimulatedNetwork.Datagram(address, stage.address, Arrays.copyOf(bytes, at)));
    }

    /** Each message must come within so many milliseconds, and no answer may be a refusal. */
    private void expect(int millis, MessageType... types) {
        stage.network.run(millis);
        assertThat(reader.messages).map(Message::type).contains(types);
        assertThat(reader.messages)
                .noneMatch(message -> message instanceof Message.Response answer && answer.failureCode() != 0);
        reader.messages.clear();
    }

    private static ObjectState avatar(float x) {
        return RawPeer.object(AVATAR, x).withIdentity(AVATAR, 0, MADE_UP_OWNER);
    }

    private void joinAndInject() {
        send(new Mxp.JoinRequest(TestBubble.ID, AVATAR, "", "", "java", "", 0, "", Program.PLAIN), true);
        expect(10, MessageType.ACKNOWLEDGE);
        send(new Mxp.InjectRequest(avatar(2)), true);
    }

    private void expectTheWorld() {
        expect(
                AT_ONCE_MILLIS,
                MessageType.INJECT_RESPONSE,
                MessageType.SYNCHRONIZATION_BEGIN_EVENT,
                MessageType.PERCEPTION_EVENT,
                MessageType.SYNCHRONIZATION_END_EVENT);
    }

    private void enter() {
        joinAndInject();
        expectTheWorld();
    }

    @Test
    void itsOwnTestGetsEachAnswerWithoutWaitingForAnAcknowledgement() {
        enter();
        send(new Mxp.ModifyRequest(avatar(20)), true);
        expect(AT_ONCE_MILLIS, MessageType.MODIFY_RESPONSE);
        assertThat(stage.bubble.objects())
                .singleElement()
                .matches(it -> it.object().location().x() == 20);
        send(new Mxp.ExamineRequest(Ids.NIL, 1), true);
        send(new Mxp.EjectRequest(AVATAR), true);
        expect(AT_ONCE_MILLIS, MessageType.EJECT_RESPONSE);
        expect(200, MessageType.PERCEPTION_EVENT, MessageType.DISAPPEARANCE_EVENT);
        send(new Mxp.LeaveRequest(), true);
        expect(AT_ONCE_MILLIS, MessageType.LEAVE_RESPONSE);
    }

    @Test
    void whatItAsksWhileItsPasswordIsCheckedIsCarriedOutAfterwards() {
        access = new CompletableFuture<>();
        joinAndInject();
        stage.network.run(50);
        assertThat(stage.bubble.objects()).isEmpty();
        access.complete(Access.PARTICIPANT);
        expectTheWorld();
    }

    @Test
    void nothingThatItAskedIsCarriedOutIfItsPasswordIsWrong() {
        access = new CompletableFuture<>();
        joinAndInject();
        stage.network.run(50);
        access.complete(Access.DENIED);
        stage.network.run(500);
        assertThat(stage.bubble.objects()).isEmpty();
        assertThat(reader.messages).map(Message::type).doesNotContain(MessageType.INJECT_RESPONSE);
    }

    @Test
    void anotherOwnerThanItMadeUpIsStillAGift() {
        enter();
        send(new Mxp.ModifyRequest(avatar(20).withIdentity(AVATAR, 0, new UUID(3, 3))), true);
        stage.network.run(AT_ONCE_MILLIS);
        assertThat(stage.count(Counter.REFUSED_UNKNOWN_ID)).isOne();
    }

    @Test
    void anIdleOneNeverHearsSixHundredMillisecondsOfSilenceNorAMessageTwice() {
        enter();
        stage.network.run(10_000);
        assertThat(longestSilence).isLessThan(3 * BEAT_NANOS);
        assertThat(stage.count(Counter.RESENDS))
                .as("it would take a repeat for a new message")
                .isZero();
        assertThat(stage.bubble.status().participants()).hasSize(1);
    }

    @Test
    void theGuaranteedFlagMayBeEitherOnAnyMessage() {
        enter();
        stage.network.run(500);
        send(new Mxp.MovementEvent(1, new Vec3(5, 0, 0), Quat.IDENTITY), true);
        send(new Mxp.ActionEvent("Chat", AVATAR, 0, Payload.text("hi")), false);
        stage.network.run(100);
        assertThat(reader.messages).map(Message::type).contains(MessageType.MOVEMENT_EVENT, MessageType.ACTION_EVENT);
    }
}
