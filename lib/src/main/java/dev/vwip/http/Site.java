package dev.vwip.http;

import io.netty.handler.codec.http.HttpRequest;
import java.util.Map;
import java.util.function.Function;

/**
 * What a server answers, and to whom.
 *
 * @param pages may block, and are called on worker threads
 * @param webSockets by path, what takes a new connection there
 */
public record Site(
        Function<HttpRequest, HttpReply> pages,
        OriginPolicy origins,
        Map<String, Function<WebSocketPeer, WebSocketPeer.Listener>> webSockets) {}
