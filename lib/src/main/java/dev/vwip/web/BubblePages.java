package dev.vwip.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.asset.AssetStore;
import dev.vwip.bubble.Authenticator;
import dev.vwip.bubble.Bubble;
import dev.vwip.http.HttpReply;
import dev.vwip.http.OriginPolicy;
import dev.vwip.http.Site;
import dev.vwip.web.gateway.Gateway;
import dev.vwip.web.viewer.ViewerFiles;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which page answers which path. */
public final class BubblePages implements Function<HttpRequest, HttpReply> {
    public static final String ASSETS = "/assets/";

    private final Bubble bubble;
    private final @Nullable AssetStore assets;
    private final @Nullable Gateway gateway;
    private final ViewerFiles viewer;
    private final @Nullable PageLogin login;
    private final TimingHistograms timings = new TimingHistograms();

    /** {@code worldReaders} says who may read {@code /world}, if not everyone. The bubble's timings are kept from now on. */
    public BubblePages(
            Bubble bubble,
            @Nullable AssetStore assets,
            @Nullable Gateway gateway,
            @Nullable Authenticator worldReaders) {
        login = worldReaders == null ? null : new PageLogin(bubble, worldReaders);
        bubble.measure(timings);
        this.bubble = bubble;
        this.assets = assets;
        this.gateway = gateway;
        this.viewer = new ViewerFiles(assets);
    }

    /** These pages and the gateway, for a server of that host name. Monitors and participants may use any name. */
    public Site site(List<String> origins, String host) {
        return new Site(
                this,
                new OriginPolicy(origins, List.of(host), uri -> !uri.startsWith("/ws") && !uri.startsWith("/info")),
                gateway == null ? Map.of() : Map.of("/ws", gateway::accept));
    }

    @Override
    public HttpReply apply(HttpRequest request) {
        try {
            return gateway == null ? page(request) : viewer.get(request).orElseGet(() -> page(request));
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
        if (gateway != null && path.equals("/info")) {
            return HttpReply.written(
                    "application/json",
                    out -> out.write(gateway.info().toString().getBytes(UTF_8)));
        }
        if (path.startsWith(SchemaPage.PATH)) {
            return SchemaPage.get(bubble, path.substring(SchemaPage.PATH.length()));
        }
        String index = "this bubble serves /metrics, /health, /world and /schemas/FINGERPRINT"
                + (assets == null ? "" : ", and /assets/NAME");
        return switch (path) {
            case "/metrics" -> MetricsPage.get(bubble.status(), timings);
            case "/client.js" -> HttpReply.resource(BubblePages.class, "client.js", "text/javascript; charset=utf-8");
            case "/health" -> WorldPage.health(bubble.status());
            case "/world" -> login == null ? world(address) : login.guard(request, () -> world(address));
            default -> HttpReply.text(path.equals("/") ? HttpResponseStatus.OK : HttpResponseStatus.NOT_FOUND, index);
        };
    }

    private HttpReply world(QueryStringDecoder address) {
        return WorldPage.get(bubble, number(address, "after"), number(address, "from"));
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
