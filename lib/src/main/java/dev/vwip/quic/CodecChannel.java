package dev.vwip.quic;

import dev.vwip.transport.Node;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.net.SocketAddress;

/** A channel with no socket for Netty's QUIC codec to run in, so that the codec can be driven as a {@link Node} is. */
final class CodecChannel extends EmbeddedChannel {
    private final InetSocketAddress local;
    private final PacketBatch batch;

    /** The batch is given what the codec sends. */
    CodecChannel(InetSocketAddress local, ChannelHandler codec, PacketBatch batch) {
        this.local = local;
        this.batch = batch;
        config().setAllocator(PooledByteBufAllocator.DEFAULT);
        pipeline().addLast(new Output(), codec);
    }

    @Override
    protected SocketAddress localAddress0() {
        return local;
    }

    void receive(InetSocketAddress from, byte[] datagram, int length) {
        ByteBuf packet = alloc().directBuffer(length).writeBytes(datagram, 0, length);
        pipeline().fireChannelRead(new DatagramPacket(packet, local, from));
    }

    /** Answers what has been received, runs the timers that are due, and returns the next one's time. */
    long poll(long now) {
        pipeline().fireChannelReadComplete();
        super.runPendingTasks();
        long wait = runScheduledPendingTasks();
        batch.flush();
        checkException();
        return hasPendingTasks() ? now : wait < 0 ? Node.NEVER : now + wait;
    }

    /**
     * Does nothing. The superclass calls it after every write, and a timer that closed a connection there would free the
     * native memory that the codec is sending from.
     */
    @Override
    public void runPendingTasks() {}

    private final class Output extends ChannelOutboundHandlerAdapter {
        @Override
        public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
            DatagramPacket packet = (DatagramPacket) message;
            batch.add(packet.recipient(), packet.content());
            packet.release();
            promise.trySuccess();
        }

        @Override
        public void flush(ChannelHandlerContext context) {
            batch.flush();
        }
    }
}
