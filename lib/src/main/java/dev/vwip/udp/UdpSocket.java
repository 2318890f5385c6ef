package dev.vwip.udp;

import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.util.concurrent.FastThreadLocal;
import java.io.IOException;
import java.net.BindException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One UDP socket of a {@link SocketSet}. */
final class UdpSocket extends ChannelInboundHandlerAdapter {
    /** Room for more than MXP allows, so that a longer datagram is seen as too long. */
    static final int SLOT_BYTES = 2048;

    private static final int SERVER_BUFFER_BYTES = 4 << 20;
    static final int CLIENT_BUFFER_BYTES = 1 << 20;
    private static final int MAX_UNSENT_BYTES = 16 << 20;

    private static final int SERVER_SLOTS = 64;

    /** More than the socket holds. A server that left a backlog for after its next long tick would never catch up. */
    private static final int SERVER_READS = 16_384;

    // A server is busy from 5,000 datagrams a second.
    private static final long WINDOW_NANOS = 100_000_000;
    private static final int BUSY_DATAGRAMS = 500;
    private static final long GATHER_NANOS = 1_000_000;
    private static final FastThreadLocal<byte[]> SCRATCH = new FastThreadLocal<>() {
        @Override
        protected byte[] initialValue() {
            return new byte[SLOT_BYTES];
        }
    };

    /** Who is given the datagrams. */
    interface Reader {
        /** {@code to} is the socket's own address, or the one that the datagram was sent to where that is known. */
        void received(UdpSocket socket, InetSocketAddress from, InetAddress to, byte[] datagram, int length);

        /** Follows each batch. */
        void emptied();
    }

    private final Reader reader;
    private final Channels channels;
    private final DatagramChannel channel;
    private final SocketWriter writer;
    private final List<SocketWriter> helpersWriters = new ArrayList<>(0);
    private final boolean server;
    private final boolean needsAliases;
    private final SegmentationOffload offload;
    private final Runnable resume = this::startReading;
    private int batch;
    private int windowDatagrams;
    private long windowAt;
    private boolean busy;

    /** Opens a socket that suits an address. */
    UdpSocket(SocketFeatures features, InetSocketAddress address, boolean server, Reader reader, Consumer<String> log)
            throws IOException {
        this.server = server;
        this.reader = reader;
        needsAliases = server && !address.isUnresolved() && address.getAddress().isAnyLocalAddress();
        offload = new SegmentationOffload(features.offload(), log);
        channels = open(features, address);
        channel = channels.first();
        writer = new SocketWriter(channel, offload, MAX_UNSENT_BYTES);
        configure(channel, server);
        if (needsAliases && features.epoll()) {
            channel.config().setOption(EpollChannelOption.IP_RECVORIGDSTADDR, true);
        }
    }

    /** On the loop's own thread, each step is done on return. */
    void bind(EventLoop loop, HelperLoops helpers, InetSocketAddress address) throws BindException {
        channel.pipeline().addFirst(this);
        ChannelFuture bound = loop.register(channel).awaitUninterruptibly();
        bound = bound.isSuccess() ? channel.bind(address).awaitUninterruptibly() : bound;
        if (!bound.isSuccess()) {
            close();
            throw new BindException("cannot listen on " + address.getHostString() + ":" + address.getPort() + ": "
                    + reason(bound.cause()));
        }
        for (EventLoop helper : helpers.loops) {
            SocketWriter lent =
                    new SocketWriter(channels.another().get(), offload, MAX_UNSENT_BYTES / helpers.loops.size());
            lent.lendTo(helper);
            helpersWriters.add(lent);
            whenClosed(lent::takeBack);
        }
        helpers.serve(this);
    }

    /** A channel belongs to one thread, so each helper gets {@code another} on the same socket. Only the first is ever closed. */
    private record Channels(DatagramChannel first, Supplier<DatagramChannel> another) {}

    private static Channels open(SocketFeatures features, InetSocketAddress address) throws IOException {
        ChannelIds.prepare();
        SocketProtocolFamily family =
                address.getAddress() instanceof Inet6Address ? SocketProtocolFamily.INET6 : SocketProtocolFamily.INET;
        try {
            if (features.epoll()) {
                EpollDatagramChannel first = new EpollDatagramChannel(family);
                return new Channels(
                        first, () -> new EpollDatagramChannel(first.fd().intValue()));
            }
            var socket = java.nio.channels.DatagramChannel.open(family.toJdkFamily());
            return new Channels(new NioDatagramChannel(socket), () -> new NioDatagramChannel(socket));
        } catch (io.netty.channel.ChannelException | IOException e) {
            throw cannotOpen(e);
        }
    }

    static IOException cannotOpen(Exception e) {
        return new IOException("cannot open a socket: " + reason(e.getCause() == null ? e : e.getCause()), e);
    }

    /** The system's words, without the name of the call that the native transport puts before them. */
    static String reason(Throwable failure) {
        return String.valueOf(failure.getMessage()).replaceFirst("^.*failed[^:]*: ", "");
    }

    private static void configure(DatagramChannel channel, boolean server) {
        // A client's socket is emptied, so that a backlog delays its loop's timers, where a load run can measure it.
        int slots = channel instanceof EpollDatagramChannel ? (server ? SERVER_SLOTS : 16) : 1;
        channel.config()
                .setRecvByteBufAllocator(new FixedRecvByteBufAllocator(slots * SLOT_BYTES)
                        .maxMessagesPerRead(server ? SERVER_READS : 1024));
        channel.config().setOption(ChannelOption.SO_RCVBUF, server ? SERVER_BUFFER_BYTES : CLIENT_BUFFER_BYTES);
        if (server) {
            channel.config().setOption(ChannelOption.SO_SNDBUF, SERVER_BUFFER_BYTES);
        }
        if (slots > 1) {
            channel.config().setOption(EpollChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, SLOT_BYTES);
        }
    }

    InetSocketAddress address() {
        return channel.localAddress();
    }

    boolean needsAliases() {
        return needsAliases;
    }

    /** Whether another socket may bind the same port. */
    void share(boolean shared) {
        channel.config().setReuseAddress(shared);
    }

    Optional<String> bufferShortfall() {
        // Linux reports twice what it grants, and only the JDK's sockets undo that.
        int scale = channel instanceof EpollDatagramChannel ? 2 : 1;
        int receive = channel.config().getReceiveBufferSize() / scale;
        int send = channel.config().getSendBufferSize() / scale;
        return !server || Math.min(receive, send) >= SERVER_BUFFER_BYTES
                ? Optional.empty()
                : Optional.of("the kernel capped the socket buffers at " + (receive >> 10) + " KiB in and "
                        + (send >> 10) + " KiB out; for a crowd, raise net.core.rmem_max and net.core.wmem_max to "
                        + SERVER_BUFFER_BYTES);
    }

    void startReading() {
        channel.config().setAutoRead(true);
    }

    void send(InetSocketAddress to, byte[] bytes, int length, int segmentBytes) {
        callersWriter().send(to, bytes, length, segmentBytes);
    }

    /** Sends off what the calling thread has written. */
    void flush() {
        callersWriter().flush();
    }

    private SocketWriter callersWriter() {
        for (int i = 0; i < helpersWriters.size(); i++) {
            if (helpersWriters.get(i).isCallers()) {
                return helpersWriters.get(i);
            }
        }
        return writer;
    }

    void whenClosed(Runnable task) {
        var unused = channel.closeFuture().addListener(closed -> task.run());
    }

    void close() {
        var unused = channel.close();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        DatagramPacket packet = (DatagramPacket) message;
        byte[] bytes = SCRATCH.get();
        int length = packet.content().readableBytes();
        InetSocketAddress from = packet.sender();
        InetAddress to = packet.recipient().getAddress();
        packet.content().readBytes(bytes, 0, length);
        packet.release();
        batch++;
        reader.received(this, from, to, bytes, length);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (server && isWokenTooOften()) {
            channel.config().setAutoRead(false);
            var unused = channel.eventLoop().schedule(resume, GATHER_NANOS, TimeUnit.NANOSECONDS);
        }
        batch = 0;
        reader.emptied();
    }

    /** Waking for a datagram costs more than reading it, so a busy server lets them gather for a moment. */
    private boolean isWokenTooOften() {
        long now = RealClock.nowNanos();
        if (now - windowAt > WINDOW_NANOS) {
            busy = windowDatagrams >= BUSY_DATAGRAMS && now - windowAt < 2 * WINDOW_NANOS;
            windowAt = now;
            windowDatagrams = 0;
        }
        windowDatagrams += batch;
        return busy && batch < SERVER_SLOTS;
    }
}
