package dev.vwip.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.bubble.Authenticator;
import dev.vwip.bubble.Bubble;
import dev.vwip.http.HttpReply;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Base64;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Shows a page only to those who could join the bubble, by HTTP's Basic authentication (RFC 7617). */
final class PageLogin {
    private static final String SCHEME = "Basic ";

    /** A check holds one of the server's four workers for a long time, and the others must go on answering probes. */
    private static final int MAX_CHECKS = 2;

    private final Bubble bubble;
    private final Authenticator users;
    private final Semaphore checks = new Semaphore(MAX_CHECKS);

    PageLogin(Bubble bubble, Authenticator users) {
        this.bubble = bubble;
        this.users = users;
    }

    /** Throws {@link IllegalArgumentException} if the credentials are not base64. */
    HttpReply guard(HttpRequest request, Supplier<HttpReply> page) {
        String header = request.headers().get(HttpHeaderNames.AUTHORIZATION, "");
        String credentials = header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                ? new String(
                        Base64.getDecoder()
                                .decode(header.substring(SCHEME.length()).strip()),
                        UTF_8)
                : "";
        int colon = credentials.indexOf(':');
        if (colon < 0) {
            return challenge();
        }
        if (!checks.tryAcquire()) {
            return HttpReply.text(HttpResponseStatus.TOO_MANY_REQUESTS, "other passwords are being checked; try again")
                    .with(HttpHeaderNames.RETRY_AFTER, "1");
        }
        String user = credentials.substring(0, colon);
        try {
            if (!admits(user, credentials.substring(colon + 1))) {
                return challenge();
            }
        } finally {
            checks.release();
        }
        return bubble.isBanned(user).join()
                ? HttpReply.text(HttpResponseStatus.FORBIDDEN, "this user is banned")
                : page.get();
    }

    private boolean admits(String user, String password) {
        return users.check(user, password)
                .handle((access, failure) -> failure == null && access != Authenticator.Access.DENIED)
                .toCompletableFuture()
                .join();
    }

    private static HttpReply challenge() {
        return HttpReply.text(HttpResponseStatus.UNAUTHORIZED, "this page needs a user's name and password")
                .with(HttpHeaderNames.WWW_AUTHENTICATE, "Basic realm=\"vwip\", charset=\"UTF-8\"");
    }
}
