package dev.vwip.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The limits of the HTTP server, at and just past each. */
@Timeout(60)
class HttpListenerTest {
    private static final String OK = "HTTP/1.1 200 OK";

    private final HttpListener listener =
            new HttpListener(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null);
    private final List<Socket> sockets = new ArrayList<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();

    HttpListenerTest() throws IOException {
        listener.serve(request -> {
            if (request.uri().equals("/slow")) {
                released.join();
            }
            return HttpReply.text(HttpResponseStatus.OK, "fine");
        });
    }

    @AfterEach
    void close() throws IOException {
        released.complete(null);
        for (Socket socket : sockets) {
            socket.close();
        }
        listener.close();
    }

    /** Sends text on a new connection, and returns the lines of what comes back. */
    private BufferedReader send(String text) throws IOException {
        Socket socket =
                new Socket(listener.address().getAddress(), listener.address().getPort());
        sockets.add(socket);
        socket.setSoTimeout(20_000);
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    }

    private static String get(String path, String headers) {
        return "GET " + path + " HTTP/1.1\r\n" + headers + "\r\n";
    }

    @Test
    void aLongLineOrLongHeadersOrABodyIsRefused() throws IOException {
        assertThat(send(get("/" + "a".repeat(4000), "")).readLine()).isEqualTo(OK);
        assertThat(send(get("/" + "a".repeat(4100), "")).readLine()).contains(" 400 ");
        assertThat(send(get("/", "X: " + "a".repeat(8100) + "\r\n")).readLine()).isEqualTo(OK);
        assertThat(send(get("/", "X: " + "a".repeat(8200) + "\r\n")).readLine()).contains(" 400 ");
        assertThat(send(get("/", "Content-Length: 1\r\n") + "a").readLine()).contains(" 413 ");
    }

    @Test
    void sixtyFourRequestsMayBeSentAheadAndNoMore() throws IOException {
        assertThat(send(get("/slow", "").repeat(65)).readLine()).isNull();

        released.complete(null);
        BufferedReader answers = send(get("/", "").repeat(63) + get("/", "Connection: close\r\n"));
        assertThat(answers.lines().filter(line -> line.endsWith(OK))).hasSize(64);
    }

    @Test
    void aConnectionPastTheLimitIsClosed() throws IOException {
        for (int i = 0; i < HttpListener.MAX_CONNECTIONS; i++) {
            assertThat(send(get("/", "")).readLine()).isEqualTo(OK);
        }
        assertThat(send("").readLine()).isNull();
    }
}
