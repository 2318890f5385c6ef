package dev.vwip.load.scenario;

import dev.vwip.wire.MxpUrl;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * How participants reach a bubble.
 *
 * @param mxp for a gateway, its host and port
 * @param gateway the WebSocket, or null where they speak MXP
 */
public record BubbleUrl(MxpUrl mxp, @Nullable URI gateway) {
    /** A gateway may be named by its server's {@code http://} or {@code https://}. What is wrong is an {@link IllegalArgumentException}. */
    public static BubbleUrl parse(String text) {
        String typed = text.strip();
        if (!typed.matches("(?is)(ws|http)s?://.*")) {
            return new BubbleUrl(MxpUrl.parse(typed), null);
        }
        URI url = URI.create(typed);
        boolean secure = url.getScheme().matches("(?i).*(tp|w.)s");
        if (url.getHost() == null
                || url.getUserInfo() != null
                || url.getFragment() != null
                || url.getPort() == 0
                || url.getPort() > 0xffff) {
            throw new IllegalArgumentException("'" + text + "' is not of the form ws://HOST[:PORT][/PATH], or wss://");
        }
        String path = url.getRawPath().length() <= 1 ? "/ws" : url.getRawPath();
        String query = url.getRawQuery() == null ? "" : "?" + url.getRawQuery();
        int port = url.getPort() > 0 ? url.getPort() : secure ? 443 : 80;
        return new BubbleUrl(
                new MxpUrl(url.getHost(), port, "", ""),
                URI.create((secure ? "wss://" : "ws://") + url.getHost() + ":" + port + path + query));
    }

    public String scheme() {
        return gateway != null ? gateway.getScheme() : mxp.secure() ? "mxps" : "mxp";
    }

    /** It leaves out a query, which may hold a proxy's token. */
    @Override
    public String toString() {
        return gateway == null ? mxp.toString() : gateway.toString().replaceFirst("\\?.*", "");
    }
}
