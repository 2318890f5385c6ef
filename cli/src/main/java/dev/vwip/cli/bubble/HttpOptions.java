package dev.vwip.cli.bubble;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.asset.AssetStore;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.cli.common.HostPort;
import dev.vwip.cli.common.SchemaFolder;
import dev.vwip.http.OriginPolicy;
import dev.vwip.net.BubbleHttp;
import dev.vwip.net.Tls;
import dev.vwip.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** What a bubble serves over HTTP. */
final class HttpOptions {
    private static final int MAX_ASSET_URL_BYTES = 50;

    @Option(
            names = "--http",
            paramLabel = "HOST:PORT",
            converter = HostPort.Text.class,
            description =
                    "Serve the viewer at /, which shows the world in a browser. Serve /metrics for Prometheus, /health, and /world as JSON, which ask for no password. Also serve the WebSocket gateway at /ws, by which a program in any language can join, and its client at /client.js.")
    private @Nullable HostPort address;

    @Option(
            names = "--assets",
            paramLabel = "DIR",
            description =
                    "Serve these files below /assets/, by name and by SHA-256, and announce that to participants. Needs --http.")
    private @Nullable Path assets;

    @Option(
            names = "--asset-url",
            paramLabel = "URL",
            description = "Announce this asset address instead, such as a proxy's. It has at most 50 bytes.")
    private @Nullable String assetUrl;

    @Option(
            names = "--schemas",
            paramLabel = "DIR",
            description =
                    "The schemas that the gateway's users may name, by their paths below this directory. Needs --http.")
    private @Nullable Path schemas;

    @Option(
            names = "--allow-origin",
            paramLabel = "ORIGIN",
            converter = OriginText.class,
            description =
                    "Let the web pages of this origin, such as https://example.com, use the gateway and read the other routes, and let its host name lead here. * allows all. May be repeated. Needs --http.")
    private List<String> origins = new ArrayList<>();

    static final class OriginText implements CommandLine.ITypeConverter<String> {
        @Override
        public String convert(String typed) {
            try {
                return OriginPolicy.normalise(typed);
            } catch (IllegalArgumentException e) {
                throw new CommandLine.TypeConversionException(e.getMessage());
            }
        }
    }

    void check(CommandLine command) throws IOException {
        if (address == null && (schemas != null || !origins.isEmpty())) {
            throw new ParameterException(command, (schemas != null ? "--schemas" : "--allow-origin") + " needs --http");
        }
        if (assets != null && address == null) {
            throw new ParameterException(command, "--assets needs --http");
        }
        if (assetUrl != null
                && (!assetUrl.matches("https?://\\S+") || assetUrl.getBytes(UTF_8).length > MAX_ASSET_URL_BYTES)) {
            throw new ParameterException(
                    command, "--asset-url needs an http or https address of at most " + MAX_ASSET_URL_BYTES + " bytes");
        }
        if (assets != null
                && assetUrl == null
                && address != null
                && address.resolve().getAddress().isAnyLocalAddress()) {
            throw new ParameterException(
                    command,
                    "participants cannot fetch from " + address.host() + "; say with --asset-url where they can");
        }
    }

    boolean isGiven() {
        return address != null;
    }

    /** Takes the port, if one was asked for, and tells the bubble what to announce. */
    @Nullable
    BubbleHttp bind(BubbleConfig config, @Nullable Tls https, int threads, Consumer<String> complaints)
            throws IOException {
        Map<String, Table> tables = schemas == null ? Map.of() : SchemaFolder.read(schemas, complaints);
        BubbleHttp http = address == null ? null : BubbleHttp.bind(address.resolve(), https, threads);
        config.assetUrl(assetUrl != null ? assetUrl : http != null && assets != null ? http.assetUrl() : "");
        if (http != null) {
            tables.forEach(http::schema);
            origins.forEach(http::allowOrigin);
        }
        return http;
    }

    @Nullable
    AssetStore openAssets() throws IOException {
        return assets == null ? null : AssetStore.open(assets);
    }
}
