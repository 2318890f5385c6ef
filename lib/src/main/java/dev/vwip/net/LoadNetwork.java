package dev.vwip.net;

import dev.vwip.http.Download;
import dev.vwip.http.HttpListener;
import dev.vwip.http.HttpReply;
import dev.vwip.http.OriginPolicy;
import dev.vwip.http.Site;
import dev.vwip.load.LoadRun;
import dev.vwip.load.Platform;
import dev.vwip.load.TextSocket;
import dev.vwip.transport.Node;
import dev.vwip.udp.RealClock;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Real sockets and the real clock for a {@link dev.vwip.load.LoadRun}. */
public final class LoadNetwork implements Platform, AutoCloseable {
    private static final String METRICS = "/metrics";
    private static final long TABLE_NANOS = 10_000_000_000L;
    private static final int MAX_TABLE_BYTES = 1 << 20;

    private final Network network;
    private final List<HttpListener> listeners = new ArrayList<>();

    private Tls tls = Tls.system();
    private @Nullable HttpClient http;

    private LoadNetwork(Network network) {
        this.network = network;
    }

    /** Participants are dealt out to this many event loops. */
    public static LoadNetwork open(int loops) {
        return new LoadNetwork(Network.open(loops, Transport.EPOLL));
    }

    /** The certificates for {@code mxps://} and {@code wss://}. Give them before the first run. */
    public LoadNetwork tls(Tls tls) {
        network.tls(tls);
        this.tls = tls;
        return this;
    }

    /** Offers a run's figures to Prometheus until this is closed, and returns the page's URL. Port 0 picks a free one. */
    public String serveMetrics(InetSocketAddress address, LoadRun run) throws IOException {
        HttpListener listener = new HttpListener(address, null);
        listeners.add(listener);
        listener.serve(new Site(
                request -> new QueryStringDecoder(request.uri()).rawPath().equals(METRICS)
                        ? HttpReply.written(PrometheusTextFormatWriter.CONTENT_TYPE, run::writeMetrics)
                        : HttpReply.text(HttpResponseStatus.NOT_FOUND, "there is only " + METRICS),
                new OriginPolicy(List.of(), List.of(listener.host()), METRICS::equals),
                Map.of()));
        return listener.url() + METRICS;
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
    public Function<TextSocket.Listener, TextSocket> webSocketsTo(URI url) {
        HttpClient client = http();
        return listener -> new ClientWebSocket(client, url, listener);
    }

    @Override
    public CompletableFuture<byte[]> fetchTable(URI url) {
        return CompletableFuture.supplyAsync(() -> Uncheck.get(() -> {
            try (Download download = new Download(http(), url, nowNanos() + TABLE_NANOS)) {
                return download.bytes(MAX_TABLE_BYTES);
            }
        }));
    }

    private synchronized HttpClient http() {
        if (http == null) {
            http = Download.client(tls.settings);
        }
        return http;
    }

    @Override
    public void close() {
        listeners.forEach(HttpListener::close);
        network.close();
    }
}
