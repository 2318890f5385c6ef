package dev.vwip.net;

import dev.vwip.web.AssetClient;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Fetches what an entity's {@code mesh} or {@code animation} property names from a bubble's asset address, checks its
 * SHA-256 and keeps it in a cache. It is immutable and safe for many threads.
 *
 * <p>Any participant can set a property, so by default no request goes anywhere but below the asset address.
 */
public final class AssetFetcher {
    private final AssetClient client;

    /**
     * Keeps its cache in {@code $XDG_CACHE_HOME/vwip/assets}, or {@code ~/.cache/vwip/assets}.
     *
     * @param assetUrl the {@code asset_url} of the bubble's JOIN_RESPONSE
     * @throws dev.vwip.io.BadInputException if that is empty or not an HTTP address
     */
    public AssetFetcher(String assetUrl) {
        this(assetUrl, AssetClient.defaultCache());
    }

    /** Uses a cache directory of the caller's choice, made when it is first needed. */
    public AssetFetcher(String assetUrl, Path cache) {
        this(new AssetClient(assetUrl, cache));
    }

    private AssetFetcher(AssetClient client) {
        this.client = client;
    }

    /** A fetcher that takes assets up to this size; the default is 256 MiB. */
    public AssetFetcher withMaxBytes(long limit) {
        return new AssetFetcher(client.limited(limit, client.timeout()));
    }

    /** A fetcher that gives a whole fetch, redirects included, this long; the default is a minute. */
    public AssetFetcher withTimeout(Duration limit) {
        return new AssetFetcher(client.limited(client.maxBytes(), limit));
    }

    /** A fetcher that believes these certificates of an HTTPS server; the default is the authorities that Java knows. */
    public AssetFetcher withTls(Tls tls) {
        return new AssetFetcher(client.believing(tls.settings));
    }

    /** A fetcher that also follows values and redirects to HTTP addresses other than the bubble's. */
    public AssetFetcher allowingAnyAddress() {
        return new AssetFetcher(client.allowingAnyAddress());
    }

    /**
     * Returns the asset's file in the cache, whose name is its SHA-256. A cached hash costs no request. A name is
     * always asked for, since it may have come to mean other content; it is checked against the hash that the server
     * redirects to or states in a {@code Repr-Digest} header.
     *
     * @param propertyValue {@code sha256:HEX}, a relative name, or a URL
     * @throws dev.vwip.io.BadInputException if the value or a redirect leads elsewhere, or the content is too large or has another
     *     hash
     * @throws IOException if the server does not answer in time or has no such asset
     */
    public Path fetch(String propertyValue) throws IOException {
        return client.fetch(propertyValue);
    }
}
