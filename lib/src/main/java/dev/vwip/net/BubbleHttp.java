package dev.vwip.net;

import dev.vwip.asset.AssetStore;
import dev.vwip.bubble.Authenticator;
import dev.vwip.bubble.Bubble;
import dev.vwip.http.HttpListener;
import dev.vwip.http.OriginPolicy;
import dev.vwip.table.Table;
import dev.vwip.web.BubblePages;
import dev.vwip.web.gateway.Gateway;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A bubble's pages over HTTP: {@code /metrics}, {@code /health}, {@code /world} and {@code /assets/}. They only read,
 * and ask for no password unless told to. It can also serve the WebSocket gateway, whose users are participants like any other. The port is taken first, so that the bubble can be told its asset address.
 */
public final class BubbleHttp implements AutoCloseable {
    private final HttpListener listener;
    private final List<String> origins = new ArrayList<>();
    private final Map<String, Table> schemas = new HashMap<>();
    private boolean login;
    private @Nullable Authenticator worldReaders;

    private BubbleHttp(HttpListener listener) {
        this.listener = listener;
    }

    /** Takes a port; 0 picks a free one. Requests wait until {@link #serve}. */
    public static BubbleHttp bind(InetSocketAddress address) throws IOException {
        return bind(address, null, 1);
    }

    /** The same over HTTPS, with the certificate that {@code tls} presents. Only a client on loopback may still use HTTP. */
    public static BubbleHttp bind(InetSocketAddress address, Tls tls) throws IOException {
        return bind(address, tls, 1);
    }

    /** Either, with the gateway's users dealt out to so many threads, from 1 to {@link Network#MAX_THREADS}. */
    public static BubbleHttp bind(InetSocketAddress address, @Nullable Tls tls, int threads) throws IOException {
        return new BubbleHttp(new HttpListener(
                address, tls == null ? null : tls.settings.requireIdentity(), Network.checkThreads(threads)));
    }

    /** {@code http://HOST:PORT} or {@code https://HOST:PORT}, with no slash at the end. */
    public String url() {
        return listener.url();
    }

    /** Where the assets are, for {@link dev.vwip.bubble.BubbleConfig#assetUrl}. */
    public String assetUrl() {
        return url() + BubblePages.ASSETS;
    }

    /**
     * Lets the web pages of an origin use the gateway and read the pages, and lets its host name lead here. Call it before
     * serving.
     *
     * @param origin such as {@code https://example.com}, or {@code *} for all
     * @throws IllegalArgumentException with a message for the user, on anything else
     */
    public BubbleHttp allowOrigin(String origin) {
        origins.add(OriginPolicy.normalise(origin));
        return this;
    }

    /** Lets the gateway's users inject objects of a schema, by this name, its id or its fingerprint. Call it before serving. */
    public BubbleHttp schema(String name, Table table) {
        schemas.put(name, table);
        return this;
    }

    /** Tells clients whether to ask for a password. It is the bubble's authenticator that checks one. Call it before serving. */
    public BubbleHttp login(boolean needed) {
        login = needed;
        return this;
    }

    /** Shows {@code /world} only to these users, by HTTP's Basic authentication, unless they are banned. Call it before serving. */
    public BubbleHttp protectWorld(Authenticator users) {
        worldReaders = users;
        return this;
    }

    /** Starts answering, with no gateway. */
    public void serve(Bubble bubble, @Nullable AssetStore assets) {
        listener.serve(new BubblePages(bubble, assets, null, worldReaders).site(origins, listener.host()));
    }

    /** Starts answering, with the gateway at {@code /ws}. The endpoint is the one at which the bubble listens. */
    public void serve(Bubble bubble, @Nullable AssetStore assets, Endpoint endpoint) {
        Gateway gateway = new Gateway(bubble, endpoint.memory(), endpoint::dial, schemas, login);
        listener.serve(new BubblePages(bubble, assets, gateway, worldReaders).site(origins, listener.host()));
    }

    @Override
    public void close() {
        listener.close();
    }
}
