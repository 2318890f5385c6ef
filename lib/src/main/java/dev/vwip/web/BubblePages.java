package dev.vwip.web;

import dev.vwip.asset.AssetStore;
import dev.vwip.bubble.Bubble;
import dev.vwip.http.HttpReply;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which page answers which path. */
public final class BubblePages implements Function<HttpRequest, HttpReply> {
    public static final String ASSETS = "/assets/";

    private final Bubble bubble;
    private final @Nullable AssetStore assets;

    public BubblePages(Bubble bubble, @Nullable AssetStore assets) {
        this.bubble = bubble;
        this.assets = assets;
    }

    @Override
    public HttpReply apply(HttpRequest request) {
        try {
            return page(request);
        } catch (IllegalArgumentException e) {
            return HttpReply.text(HttpResponseStatus.BAD_REQUEST, "the address is malformed");
        }
    }

    private HttpReply page(HttpRequest request) {
        QueryStringDecoder address = new QueryStringDecoder(request.uri());
        String path = address.path();
        if (assets != null && path.startsWith(ASSETS)) {
            return AssetPage.get(assets, path.substring(ASSETS.length()), request.headers());
        }
        String index = "this bubble serves /metrics, /health and /world" + (assets == null ? "" : ", and /assets/NAME");
        return switch (path) {
            case "/metrics" -> MetricsPage.get(bubble.status());
            case "/health" -> WorldPage.health(bubble.status());
            case "/world" -> WorldPage.get(bubble, number(address, "after"), number(address, "from"));
            default -> HttpReply.text(path.equals("/") ? HttpResponseStatus.OK : HttpResponseStatus.NOT_FOUND, index);
        };
    }

    private static int number(QueryStringDecoder address, String name) {
        int number = Integer.parseInt(
                address.parameters().getOrDefault(name, List.of("0")).get(0));
        if (number < 0) {
            throw new IllegalArgumentException(name + " is negative");
        }
        return number;
    }
}
