package dev.vwip.transport.session;

import dev.vwip.transport.Outbox;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Lets a session's opener move to another address, as when a NAT gives it a new port. The acceptor hands it a key at the
 * start. When the session's id turns up at another address, the acceptor sends a nonce there and nothing else, and
 * moves once the nonce comes back from there signed with the key.
 */
final class Roaming {
    private static final int KEY_BYTES = 16;
    private static final int NONCE_BYTES = 8;
    private static final long CHALLENGE_GAP_NANOS = 20_000_000;

    private final byte[] key;
    private boolean shared;
    private @Nullable InetSocketAddress stranger;
    private long challengedAt;

    /** Makes each proof good for one move. */
    private int moves;

    /** {@code shared} is whether the peer has the key. */
    Roaming(byte[] key, boolean shared) {
        this.key = key;
        this.shared = shared;
    }

    static Roaming create(RandomGenerator random) {
        byte[] key = new byte[KEY_BYTES];
        random.nextBytes(key);
        return new Roaming(key, false);
    }

    Message answer(Extension.AddressChallenge challenge) {
        return new Extension.AddressProof(sign(challenge.nonce(), KEY_BYTES));
    }

    /** Takes a datagram from another address, and returns whether it proves that the peer is there. */
    boolean proves(InetSocketAddress from, PacketReader packet, long now) {
        boolean proven = false;
        while (packet.nextFrame()) {
            if (packet.type() == MessageType.ADDRESS_PROOF) {
                byte[] proof =
                        Arrays.copyOfRange(packet.bytes(), packet.dataOffset(), packet.dataOffset() + packet.size());
                proven = MessageDigest.isEqual(proof, sign(nonce(from), KEY_BYTES));
                break;
            }
        }
        packet.rewind();
        if (proven) {
            moves++;
            stranger = null;
        } else if (now - challengedAt >= CHALLENGE_GAP_NANOS) {
            challengedAt = now;
            stranger = from;
        }
        return proven;
    }

    /** Sends the key, or a challenge, when it is due. A challenge is less than three times the smallest datagram. */
    void flush(Sender sender, Sessions node, long now, Outbox out) {
        if (!shared && sender.queue.isOpened()) {
            shared = true;
            sender.sendControl(Encoded.of(new Extension.AddressKey(key)));
        }
        if (stranger != null) {
            byte[] bytes = node.workspace.datagram;
            int at = sender.putHeader(bytes, 0, now);
            int end = Packets.putFrame(
                    bytes, at, MessageType.ADDRESS_CHALLENGE, node.takeMessageId(), nonce(stranger), 0);
            node.counters.sent(end, end);
            out.send(stranger, bytes, end);
            stranger = null;
        }
    }

    /** It follows from the address, so that nothing is kept for an address that has proved nothing. */
    private byte[] nonce(InetSocketAddress address) {
        byte[] host = address.getAddress().getAddress();
        return sign(
                ByteBuffer.allocate(8 + host.length)
                        .putInt(moves)
                        .putInt(address.getPort())
                        .put(host)
                        .array(),
                NONCE_BYTES);
    }

    private byte[] sign(byte[] data, int length) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
            return Arrays.copyOf(mac.doFinal(data), length);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java has HmacSHA256", e);
        }
    }
}
