package dev.vwip.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.asset.AssetStore;
import dev.vwip.asset.hash.ContentHash;
import dev.vwip.http.Download;
import dev.vwip.io.BadInputException;
import dev.vwip.tls.TlsSettings;
import dev.vwip.udp.RealClock;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;

/**
 * Fetches assets into a cache, and checks their SHA-256.
 *
 * @param base the bubble's asset address, with a slash at the end
 * @param timeout for a whole fetch, redirects included
 * @param anyAddress whether a value or a redirect may lead anywhere but below {@code base}
 */
public record AssetClient(
        URI base, Path cache, long maxBytes, Duration timeout, boolean anyAddress, HttpClient client) {
    private static final long DEFAULT_MAX_BYTES = 256L << 20;
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(60);
    private static final int MAX_REDIRECTS = 5;

    public AssetClient(String assetUrl, Path cache) {
        this(baseOf(assetUrl), cache, DEFAULT_MAX_BYTES, DEFAULT_TIMEOUT, false, HttpClient.newHttpClient());
    }

    /** {@code $XDG_CACHE_HOME/vwip/assets}, or {@code ~/.cache/vwip/assets}. */
    public static Path defaultCache() {
        Path xdg = Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", ""));
        Path home = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
        return (xdg.isAbsolute() ? xdg : home.resolve(".cache")).resolve("vwip").resolve("assets");
    }

    public AssetClient limited(long bytes, Duration time) {
        return new AssetClient(base, cache, bytes, time, anyAddress, client);
    }

    public AssetClient believing(TlsSettings tls) {
        return new AssetClient(base, cache, maxBytes, timeout, anyAddress, Download.client(tls));
    }

    public AssetClient allowingAnyAddress() {
        return new AssetClient(base, cache, maxBytes, timeout, true, client);
    }

    /** Returns the asset's file in the cache. A cached hash costs no request, and a name is always asked for. */
    public Path fetch(String propertyValue) throws IOException {
        long deadlineNanos = RealClock.nowNanos() + timeout.toNanos();
        URI address = addressOf(propertyValue);
        Optional<String> hash = Optional.empty();
        for (int hop = 0; hop <= MAX_REDIRECTS; hop++) {
            requireAllowed(address);
            hash = hash.isPresent() ? hash : hashIn(address);
            if (hash.isPresent() && isCached(hash.get())) {
                return cache.resolve(hash.get());
            }
            try (Download download = new Download(client, address, deadlineNanos)) {
                Optional<String> redirect = download.redirect();
                if (redirect.isEmpty()) {
                    Optional<String> announced = download.statedSha256();
                    return receive(download, hash.or(() -> announced), address);
                }
                address = address.resolve(parse(redirect.get())).normalize();
            }
        }
        throw new IOException(propertyValue + ": more than " + MAX_REDIRECTS + " redirects");
    }

    private boolean isCached(String hash) throws IOException {
        Path file = cache.resolve(hash);
        return Files.isRegularFile(file) && ContentHash.of(file).equals(hash);
    }

    private Path receive(Download download, Optional<String> hash, URI address) throws IOException {
        if (hash.isPresent() && isCached(hash.get())) {
            return cache.resolve(hash.get());
        }
        Path draft = Files.createDirectories(cache).resolve("." + UUID.randomUUID() + ".part");
        try {
            download.save(draft, maxBytes);
            return keep(draft, hash, address);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private Path keep(Path draft, Optional<String> expected, URI address) throws IOException {
        String actual = ContentHash.of(draft);
        if (!expected.orElse(actual).equals(actual)) {
            throw new BadInputException(address + ": the content has SHA-256 " + actual + ", not " + expected.get());
        }
        return Files.move(draft, cache.resolve(actual), StandardCopyOption.ATOMIC_MOVE);
    }

    private URI addressOf(String value) {
        Optional<String> hash = ContentHash.parse(value);
        if (hash.isPresent()) {
            return base.resolve(hash.get());
        }
        if (AssetStore.isName(value)) {
            return base.resolve(
                    URLEncoder.encode(value, UTF_8).replace("+", "%20").replace("%2F", "/"));
        }
        if (value.contains("://")) {
            return parse(value).normalize();
        }
        throw new BadInputException(
                "'" + value + "' is not an asset: expected sha256: and 64 hexadecimal digits, or a relative name");
    }

    private void requireAllowed(URI address) {
        if (!isHttp(address)) {
            throw new BadInputException(address + " is not an HTTP address");
        }
        if (!anyAddress && !isBelowBase(address)) {
            throw new BadInputException(address + " is outside the bubble's asset address, " + base);
        }
    }

    private boolean isBelowBase(URI address) {
        return address.getScheme().equals(base.getScheme())
                && address.getRawAuthority().equalsIgnoreCase(base.getRawAuthority())
                && address.getRawPath().startsWith(base.getRawPath())
                && AssetStore.isName(address.getPath().substring(base.getPath().length()));
    }

    private static Optional<String> hashIn(URI address) {
        return ContentHash.parse(address.getPath().substring(address.getPath().lastIndexOf('/') + 1));
    }

    private static URI baseOf(String assetUrl) {
        if (assetUrl.isEmpty()) {
            throw new BadInputException("the bubble announces no asset address");
        }
        URI base = parse(assetUrl.endsWith("/") ? assetUrl : assetUrl + "/").normalize();
        if (!isHttp(base)) {
            throw new BadInputException("the bubble's asset address, " + assetUrl + ", is not an HTTP address");
        }
        return base;
    }

    private static boolean isHttp(URI address) {
        return address.getHost() != null
                && address.getPort() <= 0xffff
                && ("http".equals(address.getScheme()) || "https".equals(address.getScheme()));
    }

    private static URI parse(String url) {
        try {
            return new URI(url);
        } catch (URISyntaxException e) {
            throw new BadInputException("'" + url + "' is not a URL: " + e.getReason(), e);
        }
    }
}
