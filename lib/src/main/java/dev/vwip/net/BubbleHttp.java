package dev.vwip.net;

import dev.vwip.asset.AssetStore;
import dev.vwip.bubble.Bubble;
import dev.vwip.http.HttpListener;
import dev.vwip.web.BubblePages;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A bubble's pages over HTTP: {@code /metrics}, {@code /health}, {@code /world} and {@code /assets/}. They only read,
 * and ask for no password. The port is taken first, so that the bubble can be told its asset address.
 */
public final class BubbleHttp implements AutoCloseable {
    private final HttpListener listener;

    private BubbleHttp(HttpListener listener) {
        this.listener = listener;
    }

    /** Takes a port; 0 picks a free one. Requests wait until {@link #serve}. */
    public static BubbleHttp bind(InetSocketAddress address) throws IOException {
        return new BubbleHttp(new HttpListener(address, null));
    }

    /** The same over HTTPS, with the certificate that {@code tls} presents. Only a client on loopback may still use HTTP. */
    public static BubbleHttp bind(InetSocketAddress address, Tls tls) throws IOException {
        return new BubbleHttp(new HttpListener(address, tls.settings.requireIdentity()));
    }

    /** {@code http://HOST:PORT} or {@code https://HOST:PORT}, with no slash at the end. */
    public String url() {
        return listener.url();
    }

    /** Where the assets are, for {@link dev.vwip.bubble.BubbleConfig#assetUrl}. */
    public String assetUrl() {
        return url() + BubblePages.ASSETS;
    }

    /** Starts answering. */
    public void serve(Bubble bubble, @Nullable AssetStore assets) {
        listener.serve(new BubblePages(bubble, assets));
    }

    @Override
    public void close() {
        listener.close();
    }
}
