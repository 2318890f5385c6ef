package dev.vwip.udp;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.unix.SegmentedDatagramPacket;
import java.net.InetSocketAddress;

/** One thread's way into a {@link UdpSocket}. */
final class SocketWriter extends ChannelInboundHandlerAdapter {
    /** Sends are gathered for one system call, but not so many that the bytes leave the cache. */
    private static final int FLUSH_BYTES = 128 << 10;

    private static final int FLUSH_DATAGRAMS = 64;

    private final DatagramChannel channel;
    private final SegmentationOffload offload;
    private int unflushedBytes;
    private int unflushedDatagrams;

    SocketWriter(DatagramChannel channel, SegmentationOffload offload, int maxUnsentBytes) {
        this.channel = channel;
        this.offload = offload;
        channel.config()
                .setAutoRead(false)
                .setAllocator(PooledByteBufAllocator.DEFAULT)
                .setWriteBufferWaterMark(new WriteBufferWaterMark(maxUnsentBytes / 2, maxUnsentBytes));
        channel.pipeline().addLast(this);
    }

    /** Lends it to a loop that does not own the socket. */
    void lendTo(EventLoop helper) {
        helper.register(channel).syncUninterruptibly();
    }

    /** A loop closes the channels that it has at its end, and by then the descriptor may be another file's. */
    void takeBack() {
        channel.deregister().awaitUninterruptibly();
    }

    boolean isCallers() {
        return channel.eventLoop().inEventLoop();
    }

    /** A datagram that finds the queue full is dropped, as the network might drop it. */
    void send(InetSocketAddress to, byte[] bytes, int length, int segmentBytes) {
        int step = length > segmentBytes && offload.reaches(to) ? length : segmentBytes;
        for (int at = 0; at < length && channel.isWritable(); at += step) {
            int size = Math.min(step, length - at);
            ByteBuf buffer =
                    PooledByteBufAllocator.DEFAULT.directBuffer(size, size).writeBytes(bytes, at, size);
            var unused = size > segmentBytes
                    ? channel.write(new SegmentedDatagramPacket(buffer, segmentBytes, to))
                            .addListener(sent -> offload.sent(to, sent.cause()))
                    : channel.write(new DatagramPacket(buffer, to), channel.voidPromise());
            unflushedBytes += size;
            if (++unflushedDatagrams >= FLUSH_DATAGRAMS || unflushedBytes >= FLUSH_BYTES) {
                flush();
            }
        }
    }

    void flush() {
        if (unflushedDatagrams > 0) {
            unflushedDatagrams = 0;
            unflushedBytes = 0;
            channel.flush();
        }
    }

    /** A send that fails is a lost datagram. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {}
}
