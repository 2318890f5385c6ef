package dev.vwip.load.gateway;

import static java.util.Objects.requireNonNull;

import dev.vwip.load.Platform;
import dev.vwip.load.TextSocket;
import dev.vwip.load.scenario.BubbleUrl;
import dev.vwip.table.Table;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** One gateway, and the decoder tables of what its users see. Any thread may use it. */
public final class GatewaySite {
    private static final int MAX_TABLES = 4096;

    final Platform platform;
    final BubbleUrl url;
    final Function<TextSocket.Listener, TextSocket> dialer;
    private final URI socket;
    private final Map<UUID, CompletableFuture<Optional<Table>>> tables = new ConcurrentHashMap<>();

    public GatewaySite(Platform platform, BubbleUrl url) {
        this.platform = platform;
        this.url = url;
        socket = requireNonNull(url.gateway());
        dialer = platform.webSocketsTo(socket);
    }

    public void learn(Table table) {
        tables.put(table.fingerprint(), CompletableFuture.completedFuture(Optional.of(table)));
    }

    /** It is fetched once. It is empty if that fails, and its objects then have no state that a script can read. */
    CompletableFuture<Optional<Table>> table(UUID fingerprint) {
        if (tables.size() >= MAX_TABLES) {
            return tables.getOrDefault(fingerprint, CompletableFuture.completedFuture(Optional.empty()));
        }
        return tables.computeIfAbsent(
                fingerprint,
                unknown -> platform.fetchTable(URI.create(socket.resolve("schemas/" + fingerprint)
                                .toString()
                                .replaceFirst("ws", "http")))
                        .thenApply(bytes -> Optional.of(Table.fromBytes(bytes))
                                .filter(table -> table.fingerprint().equals(fingerprint)))
                        .exceptionally(failure -> Optional.empty()));
    }

    /** One that has been learnt or fetched. */
    Optional<Table> known(UUID fingerprint) {
        return Optional.ofNullable(tables.get(fingerprint)).flatMap(table -> table.getNow(Optional.empty()));
    }
}
