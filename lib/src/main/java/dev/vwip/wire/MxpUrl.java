package dev.vwip.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.net.UnknownHostException;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code mxp://HOST[:PORT][/BUBBLE[/LOCATION]]}, or the same with {@code mxps}.
 *
 * @param bubble an id or a name; empty for whichever bubble is at that port
 * @param secure whether it is {@code mxps}: MXP over QUIC
 */
public record MxpUrl(String host, int port, String bubble, String location, boolean secure) {
    public static final int DEFAULT_PORT = 1253;
    public static final int DEFAULT_SECURE_PORT = 1254;

    private static final Pattern FORM = Pattern.compile(
            "(?i:mxps?)://(?:\\[([^\\]]+)]|([^\\s:/@\\[\\]]+))(?::(\\d{1,5}))?(?:/([^/]*)(?:/([^/]*)/?)?)?");

    /** An {@code mxp} URL. */
    public MxpUrl(String host, int port, String bubble, String location) {
        this(host, port, bubble, location, false);
    }

    /** Throws {@link IllegalArgumentException}, with a message for the user, on anything else. */
    public static MxpUrl parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not of the form mxp://HOST[:PORT][/BUBBLE[/LOCATION]], or mxps://");
        }
        boolean secure = parts.group().regionMatches(true, 0, "mxps", 0, 4);
        int port = parts.group(3) == null
                ? (secure ? DEFAULT_SECURE_PORT : DEFAULT_PORT)
                : Integer.parseInt(parts.group(3));
        if (port < 1 || port > 65535) {
            throw new IllegalArgumentException("the port of '" + text + "' is outside 1 to 65535");
        }
        String host = Objects.requireNonNullElse(parts.group(1), parts.group(2));
        return new MxpUrl(host, port, unescape(parts.group(4)), unescape(parts.group(5)), secure);
    }

    /** It is {@code mxps} for a {@link SecureAddress}. */
    public static MxpUrl of(InetSocketAddress address, UUID bubbleId) {
        String name = address instanceof SecureAddress server ? server.certifiedName() : "";
        String host = name.isEmpty() ? address.getAddress().getHostAddress() : name;
        return new MxpUrl(host, address.getPort(), bubbleId.toString(), "", address instanceof SecureAddress);
    }

    /** The bubble's id, or the nil id where it is named or left out. */
    public UUID bubbleId() {
        return Ids.parse(bubble).orElse(Ids.NIL);
    }

    /** The bubble's name, or empty where it is given by id or left out. */
    public String bubbleName() {
        return Ids.parse(bubble).isPresent() ? "" : bubble;
    }

    /** Looks the host up. An {@code mxps} URL gives a {@link SecureAddress}. */
    public InetSocketAddress resolve() throws UnknownHostException {
        InetAddress address = InetAddress.getByName(host);
        return secure ? SecureAddress.ofServer(address, port, host) : new InetSocketAddress(address, port);
    }

    private static String unescape(@Nullable String segment) {
        return segment == null ? "" : URLDecoder.decode(segment.replace("+", "%2B"), UTF_8);
    }

    private static String segment(String text) {
        return "/" + text.replace("%", "%25").replace("/", "%2F").replace(" ", "%20");
    }

    @Override
    public String toString() {
        String path =
                location.isEmpty() ? (bubble.isEmpty() ? "" : segment(bubble)) : segment(bubble) + segment(location);
        return (secure ? "mxps://" : "mxp://") + (host.contains(":") ? "[" + host + "]" : host) + ":" + port + path;
    }
}
