package dev.vwip.net;

import dev.vwip.load.Platform;
import dev.vwip.transport.Node;
import dev.vwip.udp.RealClock;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;

/** Real sockets and the real clock for a {@link dev.vwip.load.LoadRun}. */
public final class LoadNetwork implements Platform, AutoCloseable {
    private final Network network;

    private LoadNetwork(Network network) {
        this.network = network;
    }

    /** Participants are dealt out to this many event loops. */
    public static LoadNetwork open(int loops) {
        return new LoadNetwork(Network.open(loops, Transport.EPOLL));
    }

    /** The certificates for {@code mxps://}. */
    public LoadNetwork tls(Tls tls) {
        network.tls(tls);
        return this;
    }

    @Override
    public long nowNanos() {
        return Network.nowNanos();
    }

    @Override
    public void sleep(long nanos) throws InterruptedIOException {
        RealClock.sleep(nanos);
    }

    @Override
    public Runnable connect(InetSocketAddress peer, Node node) throws IOException {
        return network.connect(peer, node)::close;
    }

    @Override
    public Runnable connectOnly(InetSocketAddress peer, Node node) throws IOException {
        return network.connectOnly(peer, node);
    }

    @Override
    public void close() {
        network.close();
    }
}
