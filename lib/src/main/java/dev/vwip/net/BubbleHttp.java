package dev.vwip.net;

import dev.vwip.asset.AssetStore;
import dev.vwip.bubble.Bubble;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bubble's pages over HTTP: {@code /metrics}, {@code /health}, {@code /world} and {@code /assets/}. They only read,
 * and ask for no password. The port is taken first, so that the bubble can be told its asset address.
 */
public final class BubbleHttp implements AutoCloseable {
    private static final String ASSETS = "/assets/";

    private final HttpListener listener;

    private BubbleHttp(HttpListener listener) {
        this.listener = listener;
    }

    /** Takes a port; 0 picks a free one. Requests wait until {@link #serve}. */
    public static BubbleHttp bind(InetSocketAddress address) throws IOException {
        return new BubbleHttp(new HttpListener(address));
    }

    /** {@code http://HOST:PORT}, with no slash at the end. */
    public String url() {
        return "http://"
                + NetUtil.toSocketAddressString(
                        listener.address().getAddress().getHostAddress(),
                        listener.address().getPort());
    }

    /** Where the assets are, for {@link dev.vwip.bubble.BubbleConfig#assetUrl}. */
    public String assetUrl() {
        return url() + ASSETS;
    }

    /** Starts answering. */
    public void serve(Bubble bubble, @Nullable AssetStore assets) {
        listener.serve(request -> {
            try {
                return page(request, bubble, assets);
            } catch (IllegalArgumentException e) {
                return HttpReply.text(HttpResponseStatus.BAD_REQUEST, "the address is malformed");
            }
        });
    }

    private static HttpReply page(HttpRequest request, Bubble bubble, @Nullable AssetStore assets) {
        QueryStringDecoder address = new QueryStringDecoder(request.uri());
        String path = address.path();
        if (assets != null && path.startsWith(ASSETS)) {
            return AssetPage.get(assets, path.substring(ASSETS.length()), request.headers());
        }
        String index = "this bubble serves /metrics, /health and /world" + (assets == null ? "" : ", and /assets/NAME");
        return switch (path) {
            case "/metrics" -> MetricsPage.get(bubble.status());
            case "/health" -> WorldPage.health(bubble.status());
            case "/world" ->
                WorldPage.get(
                        bubble,
                        Integer.parseInt(address.parameters()
                                .getOrDefault("from", List.of("0"))
                                .get(0)));
            default -> HttpReply.text(path.equals("/") ? HttpResponseStatus.OK : HttpResponseStatus.NOT_FOUND, index);
        };
    }

    @Override
    public void close() {
        listener.close();
    }
}
