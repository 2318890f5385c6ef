package dev.vwip.net;

import static java.util.Objects.requireNonNull;

import dev.vwip.load.TextSocket;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A {@link TextSocket} over the JDK's WebSocket, which takes one message to send at a time. */
final class ClientWebSocket implements TextSocket {
    private static final int READ_AHEAD = 64;
    private static final int MAX_CHARACTERS = 16 << 20;
    private static final Executor STARTER = ForkJoinPool.commonPool();

    private final Listener listener;
    private final AtomicBoolean over = new AtomicBoolean();
    private final CompletableFuture<WebSocket> opened;
    private CompletableFuture<WebSocket> sent;

    ClientWebSocket(HttpClient client, URI url, Listener listener) {
        this.listener = listener;
        // Starting a handshake looks the host up and loads classes, which an event loop has no time for.
        opened = CompletableFuture.completedFuture(client)
                .thenComposeAsync(http -> http.newWebSocketBuilder().buildAsync(url, new Reader()), STARTER);
        sent = opened;
        var unused = opened.whenComplete((socket, failure) -> {
            if (failure != null) {
                end(describe(failure));
            }
        });
    }

    private static String describe(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure;
        if (cause instanceof WebSocketHandshakeException refused) {
            return "it is no gateway, or is full: it answered with status "
                    + refused.getResponse().statusCode();
        }
        return cause instanceof ConnectException
                ? "nothing listens there"
                : Objects.requireNonNullElse(cause.getMessage(), "the connection broke");
    }

    private void end(String reason) {
        if (!over.getAndSet(true)) {
            listener.onClosed(reason);
        }
    }

    @Override
    public synchronized void send(String message) {
        sent = sent.thenCompose(socket -> socket.sendText(message, true));
    }

    @Override
    public void taken() {
        var unused = opened.thenAccept(socket -> socket.request(1));
    }

    @Override
    public void close() {
        over.set(true);
        var unused = opened.thenAccept(WebSocket::abort);
    }

    private final class Reader implements WebSocket.Listener {
        private final StringBuilder parts = new StringBuilder();

        @Override
        public void onOpen(WebSocket socket) {
            socket.request(READ_AHEAD);
        }

        @Override
        public @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence part, boolean last) {
            if (parts.append(part).length() > MAX_CHARACTERS) {
                end("the gateway sent a message of more than 16,777,216 characters");
                socket.abort();
            } else if (last) {
                listener.onText(parts.toString());
                parts.setLength(0);
            } else {
                socket.request(1);
            }
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
            end("the gateway closed the connection" + (reason.isEmpty() ? "" : ": " + reason));
            return null;
        }

        @Override
        public void onError(WebSocket socket, Throwable failure) {
            end(describe(failure));
        }
    }
}
