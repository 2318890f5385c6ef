package dev.vwip.bubble;

import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Program;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;

/** A 0.5 peer that sends exactly what a test tells it to, acknowledges if allowed, and reads naively. */
final class RawPeer implements Node {
    final NaiveReader reader;
    final InetSocketAddress address;
    final UUID avatarId;
    boolean acknowledges = true;
    int bytesSent;
    int bytesReceived;

    private final SimulatedNetwork network;
    private final InetSocketAddress bubble;
    private final Program program;
    private int packet = 100;
    private int messageId;
    private long keepaliveAt;

    RawPeer(SimulatedNetwork network, InetSocketAddress bubble, Program program) {
        this.network = network;
        this.bubble = bubble;
        this.program = program;
        this.reader = new NaiveReader(program.extended());
        this.avatarId = Ids.random(network.random());
        this.address = network.add(this);
    }

    Mxp.JoinResponse join(UUID bubbleId, String bubbleName, String identifier, String secret) {
        return ask(joinRequest(bubbleId, bubbleName, identifier, secret), Mxp.JoinResponse.class);
    }

    Mxp.JoinRequest joinRequest(UUID bubbleId, String bubbleName, String identifier, String secret) {
        return new Mxp.JoinRequest(bubbleId, avatarId, bubbleName, "", identifier, secret, 0, "", program);
    }

    /** Joins, and injects its avatar. */
    RawPeer enter(float x) {
        join(Ids.NIL, "", "raw", "");
        ask(new Mxp.InjectRequest(object(avatarId, x)), Mxp.InjectResponse.class);
        return this;
    }

    static ObjectState object(UUID id, float x) {
        return ObjectState.blank(id).withPose(new Vec3(x, 0, 0), Quat.IDENTITY);
    }

    ObjectState seen(UUID id) {
        return reader.objects.values().stream()
                .filter(object -> object.id().equals(id))
                .findFirst()
                .orElse(null);
    }

    /** Sends a request, and gives the answer that carries its id. */
    <T extends Message.Response> T ask(Message request, Class<T> answer) {
        int id = send(request);
        network.run(200);
        return all(answer).stream()
                .filter(response -> response.requestId() == id)
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + answer.getSimpleName()));
    }

    int send(Message message) {
        datagrams(message).forEach(this::transmit);
        return messageId;
    }

    /** A datagram for each frame, not yet sent. */
    List<byte[]> datagrams(Message message) {
        return datagrams(message.type().code(), message.encode());
    }

    List<byte[]> datagrams(int typeCode, byte[] body) {
        MessageType type = Objects.requireNonNullElse(MessageType.ofCode(typeCode), MessageType.KEEPALIVE);
        messageId++;
        return IntStream.range(0, Packets.frameCount(body.length))
                .mapToObj(frame -> {
                    byte[] bytes = new byte[Packets.MAX_BYTES];
                    int at = Packets.putHeader(bytes, 0, 7, packet += 3, 0, type.guaranteed());
                    int end = Packets.putFrame(bytes, at, type, messageId, body, frame);
                    bytes[at] = (byte) typeCode;
                    return Arrays.copyOf(bytes, end);
                })
                .toList();
    }

    void transmit(byte[] datagram) {
        bytesSent += datagram.length;
        network.transmit(new SimulatedNetwork.Datagram(address, bubble, datagram));
    }

    <T> List<T> all(Class<T> type) {
        return reader.messages.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** The message id of the last message of a type. */
    int idOfLast(MessageType type) {
        return reader.messageIds.get(
                reader.messages.stream().map(Message::type).toList().lastIndexOf(type));
    }

    /** The types that it has been sent, without the transport's own. */
    List<MessageType> story() {
        return reader.messages.stream()
                .map(Message::type)
                .filter(type -> type.code() > 2)
                .toList();
    }

    void forget() {
        reader.messages.clear();
        reader.messageIds.clear();
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        bytesReceived += length;
        PacketReader read = new PacketReader().wrap(datagram, 0, length);
        if (read.guaranteedFlag() == 1 && acknowledges) {
            send(new Mxp.Acknowledge(List.of(read.packet())));
        }
        reader.take(read);
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        if (nowNanos >= keepaliveAt) {
            keepaliveAt = nowNanos + 2_000_000_000L;
            if (acknowledges && bytesReceived > 0) {
                send(new Mxp.Keepalive());
            }
        }
        return keepaliveAt;
    }
}
