package dev.vwip.udp;

import dev.vwip.transport.parallel.Workers;
import io.netty.channel.EventLoop;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The threads that help a server's event loop. Each can write to all of the server's sockets, and they end with the last of those. */
final class HelperLoops {
    static final HelperLoops NONE = new HelperLoops(List.of());

    final List<EventLoop> loops;
    final Workers workers;
    private final List<UdpSocket> sockets = new CopyOnWriteArrayList<>();

    private HelperLoops(List<EventLoop> loops) {
        this.loops = loops;
        workers = new Workers(loops, () -> sockets.forEach(UdpSocket::flush));
    }

    static HelperLoops open(int count, IoHandlerFactory io) {
        ThreadFactory threads = new DefaultThreadFactory("vwip-helper", true);
        return new HelperLoops(Stream.<EventLoop>generate(() -> new SingleThreadIoEventLoop(null, threads, io))
                .limit(count)
                .toList());
    }

    void serve(UdpSocket socket) {
        if (!loops.isEmpty()) {
            sockets.add(socket);
            socket.whenClosed(() -> {
                sockets.remove(socket);
                if (sockets.isEmpty()) {
                    close();
                }
            });
        }
    }

    void close() {
        loops.stream()
                .map(loop -> loop.shutdownGracefully(0, 1, TimeUnit.SECONDS))
                .toList()
                .forEach(ended -> ended.awaitUninterruptibly(1, TimeUnit.SECONDS));
    }
}
