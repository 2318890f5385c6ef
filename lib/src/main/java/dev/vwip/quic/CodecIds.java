package dev.vwip.quic;

import io.netty.handler.codec.quic.QuicConnectionIdGenerator;
import java.nio.ByteBuffer;

/**
 * The connection ids of one of a socket's codecs. The low bits of an id's first byte are the codec's number, so a packet finds its
 * codec from whichever address it comes. A client's first id is random, and so deals the clients out.
 *
 * @param codecs a power of two, up to 256
 */
record CodecIds(int codec, int codecs) implements QuicConnectionIdGenerator {
    private static final QuicConnectionIdGenerator SIGNED = QuicConnectionIdGenerator.signGenerator();

    /** RFC 8999, 5: the id follows the flags, and in a long header also the version and its own length. */
    static int codecOf(byte[] packet, int length, int codecs) {
        int at = length > 0 && packet[0] < 0 ? 6 : 1;
        return at < length ? packet[at] & (codecs - 1) : 0;
    }

    @Override
    public ByteBuffer newId(int length) {
        return numbered(SIGNED.newId(length));
    }

    @Override
    public ByteBuffer newId(ByteBuffer input, int length) {
        return numbered(SIGNED.newId(input, length));
    }

    @Override
    public ByteBuffer newId(ByteBuffer source, ByteBuffer destination, int length) {
        return numbered(SIGNED.newId(source, destination, length));
    }

    private ByteBuffer numbered(ByteBuffer id) {
        return id.put(id.position(), (byte) ((id.get(id.position()) & -codecs) | codec));
    }

    @Override
    public int maxConnectionIdLength() {
        return SIGNED.maxConnectionIdLength();
    }

    @Override
    public boolean isIdempotent() {
        return SIGNED.isIdempotent();
    }
}
