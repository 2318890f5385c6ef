package dev.vwip.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.vwip.asset.AssetStore;
import dev.vwip.bubble.Authenticator;
import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.testkit.TestFiles;
import dev.vwip.web.BubblePages;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** HTTP requests to a bubble, with no socket: their addresses, origins, hosts, passwords and cache tags. */
public final class HttpRequestFuzzer {
    private static final Pattern REQUEST_LINE = Pattern.compile("^GET [!-~]+ ");
    private static final Pattern HEADER = Pattern.compile("\n([A-Za-z-]+): ([!-~][ -~\\x80-\\xff]*)");
    private static final Site SITE = site();

    private HttpRequestFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        var unused = statuses(data);
    }

    static List<Integer> statuses(byte[] data) {
        return Stream.of(new String(data, ISO_8859_1).split("\r\n\r\n", -1))
                .filter(REQUEST_LINE.asPredicate())
                .map(text -> status(request(text)))
                .toList();
    }

    private static HttpRequest request(String text) {
        HttpRequest request = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, text.split(" ", 3)[1]);
        HEADER.matcher(text).results().forEach(header -> request.headers().add(header.group(1), header.group(2)));
        return request;
    }

    private static int status(HttpRequest request) {
        return SITE.origins().refusal(request, false, true).isPresent()
                ? 403
                : SITE.origins()
                        .share(request, SITE.pages().apply(request))
                        .head()
                        .status()
                        .code();
    }

    private static Site site() {
        Bubble bubble = new Bubble(new BubbleConfig());
        bubble.start(new InetSocketAddress(InetAddress.getLoopbackAddress(), 1253), () -> {});
        Authenticator nobody = (user, password) -> CompletableFuture.completedFuture(Authenticator.Access.DENIED);
        try {
            return new BubblePages(bubble, AssetStore.open(TestFiles.testdata("models")), null, nobody)
                    .site(List.of("https://example.com"), "localhost");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
