package dev.vwip.udp;

import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import io.netty.channel.ChannelException;
import io.netty.channel.IoEvent;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoRegistration;
import io.netty.channel.epoll.EpollIoHandle;
import io.netty.channel.epoll.EpollIoOps;
import io.netty.channel.unix.Buffer;
import io.netty.channel.unix.FileDescriptor;
import io.netty.channel.unix.Socket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Node} on a socket that talks to one peer, straight on an epoll loop. A loop with thousands of these spends its
 * time waiting for memory, so each is one small object, where a {@link NodeDriver} is a channel, a pipeline and a queue.
 */
final class ConnectedSocket extends Socket implements EpollIoHandle, Outbox {
    /** Only after a datagram this full is another likely. Otherwise epoll tells of it, which saves an empty read. */
    private static final int FULL_BYTES = 1000;

    private static final int MAX_READS = 256;

    /** What the sockets of one event loop share. */
    static final class Shared {
        private final IoEventLoop loop;
        private final TimerWheel timers;
        private final ByteBuffer buffer = ByteBuffer.allocateDirect(UdpSocket.SLOT_BYTES);
        private final long address = Buffer.memoryAddress(buffer);
        private final byte[] datagram = new byte[UdpSocket.SLOT_BYTES];

        Shared(IoEventLoop loop) {
            this.loop = loop;
            this.timers = new TimerWheel(loop);
        }
    }

    long timerTick = Node.NEVER;

    private final Shared shared;
    private final InetSocketAddress peer;
    private final Node node;
    private @Nullable IoRegistration registration;

    private ConnectedSocket(Shared shared, InetSocketAddress peer, Node node) {
        super(newSocketDgram0(peer.getAddress() instanceof Inet6Address));
        this.shared = shared;
        this.peer = peer;
        this.node = node;
    }

    /** Returns what closes the socket, from any thread. */
    static Runnable open(Shared shared, InetSocketAddress peer, Node node) throws IOException {
        ConnectedSocket socket;
        try {
            socket = new ConnectedSocket(shared, peer, node);
        } catch (ChannelException e) {
            throw UdpSocket.cannotOpen(e);
        }
        try {
            socket.setReceiveBufferSize(UdpSocket.CLIENT_BUFFER_BYTES);
            socket.connect(peer);
        } catch (IOException e) {
            socket.close();
            throw UdpSocket.cannotOpen(e);
        }
        node.start(socket.localAddress(), () -> socket.execute(() -> socket.poll(RealClock.nowNanos())));
        socket.execute(socket::register);
        return () -> socket.execute(socket::shut);
    }

    private void execute(Runnable task) {
        try {
            shared.loop.execute(task);
        } catch (RejectedExecutionException e) {
            // The loop has shut down, and closed its sockets.
        }
    }

    /** On the loop's own thread, this is done on return. */
    private void register() {
        registration = shared.loop.register(this).syncUninterruptibly().getNow();
        registration.submit(EpollIoOps.EPOLLIN);
        poll(RealClock.nowNanos());
    }

    private void shut() {
        try {
            close();
        } catch (IOException e) {
            Guarded.report(new UncheckedIOException(e));
        }
    }

    @Override
    public void close() throws IOException {
        if (registration != null) {
            registration.cancel();
            registration = null;
        }
        super.close();
    }

    @Override
    public FileDescriptor fd() {
        return this;
    }

    @Override
    public void handle(IoRegistration registered, IoEvent event) {
        long now = RealClock.nowNanos();
        // A loop that is behind empties its sockets, so that a backlog shows in its timers, as a load run's lag.
        int moreFrom = shared.timers.isBehind(now) ? 1 : FULL_BYTES;
        int length = moreFrom;
        for (int reads = 0; length >= moreFrom && reads < MAX_READS; reads++) {
            length = read();
            if (length > 0) {
                shared.buffer.get(0, shared.datagram, 0, length);
                Guarded.receive(node, peer, shared.datagram, length, now);
            }
        }
        poll(now);
    }

    /** An error tells of an earlier datagram that did not arrive, which is a loss like any other. */
    private int read() {
        try {
            return recvAddress(shared.address, 0, UdpSocket.SLOT_BYTES);
        } catch (IOException e) {
            return 0;
        }
    }

    void poll(long now) {
        if (registration != null) {
            shared.timers.arm(this, Guarded.poll(node, now, this), now);
        }
    }

    /** Whatever the address, a datagram goes to the one peer. One that cannot be sent is lost. */
    @Override
    public void send(InetSocketAddress to, byte[] bytes, int length, int segmentBytes) {
        for (int at = 0; at < length; at += segmentBytes) {
            int size = Math.min(segmentBytes, length - at);
            shared.buffer.put(0, bytes, at, size);
            try {
                sendAddress(shared.address, 0, size);
            } catch (IOException e) {
                return;
            }
        }
    }
}
