package dev.vwip.http;

import dev.vwip.io.text.Excerpt;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.util.NetUtil;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which web pages may use a server: its own, and those of the origins that are named. Whoever owns a domain can point it at
 * this server, and so pass for one of its own pages. So the name in {@code Host} must be one of the server's too.
 */
public final class OriginPolicy {
    private static final String ANY = "*";
    private static final Pattern AUTHORITY = Pattern.compile("(\\[[0-9a-f:.]+]|[a-z0-9_.-]+)(:\\d{1,5})?");
    private static final Pattern ORIGIN = Pattern.compile("[a-z][a-z0-9+.-]*://" + AUTHORITY.pattern());

    private final Set<String> origins;
    private final Set<String> hosts;
    private final Predicate<String> isForPrograms;

    /**
     * @param origins as {@link #normalise} gives them. Their hosts count as names of the server, as a proxy's does
     * @param hosts the server's own names
     * @param isForPrograms the paths that a program other than a browser may ask for under any name
     */
    public OriginPolicy(Collection<String> origins, Collection<String> hosts, Predicate<String> isForPrograms) {
        this.origins = Set.copyOf(origins);
        this.isForPrograms = isForPrograms;
        this.hosts = Stream.concat(
                        hosts.stream().map(OriginPolicy::lower),
                        origins.stream()
                                .map(ORIGIN::matcher)
                                .filter(Matcher::matches)
                                .map(parts -> parts.group(1)))
                .collect(Collectors.toSet());
    }

    /**
     * An origin as a browser sends it, or {@code *} for all.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public static String normalise(String typed) {
        String origin =
                lower(typed.strip()).replaceFirst("/$", "").replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
        if (!origin.equals(ANY)
                && !origin.equals("null")
                && !ORIGIN.matcher(origin).matches()) {
            throw new IllegalArgumentException(
                    Excerpt.quoted(typed) + " is not an origin, such as https://example.com or http://localhost:5173");
        }
        return origin;
    }

    /**
     * Why a request is forbidden, if it is.
     *
     * @param encrypted a browser has then checked the name against the certificate
     * @param local whether it came to a loopback address, which no other name has a reason to lead to
     */
    Optional<String> refusal(HttpRequest request, boolean encrypted, boolean local) {
        HttpHeaders headers = request.headers();
        String host = lower(headers.get(HttpHeaderNames.HOST, ""));
        String origin = headers.get(HttpHeaderNames.ORIGIN);
        if (origins.contains(ANY) || (origin != null && origins.contains(lower(origin)))) {
            return Optional.empty();
        }
        if (origin != null && !lower(origin).equals((encrypted ? "https://" : "http://") + host)) {
            return Optional.of("pages of " + Excerpt.quoted(origin) + " may not use this server; see --allow-origin");
        }
        boolean browser =
                origin != null || headers.get(HttpHeaderNames.USER_AGENT, "").startsWith("Mozilla/");
        boolean checked = browser || (local && !isForPrograms.test(request.uri()));
        return encrypted || !checked || isOurs(host)
                ? Optional.empty()
                : Optional.of("this server does not go by the name " + Excerpt.quoted(host) + "; see --allow-origin");
    }

    private boolean isOurs(String authority) {
        Matcher parts = AUTHORITY.matcher(authority);
        if (!parts.matches()) {
            return authority.isEmpty();
        }
        String name = parts.group(1);
        return hosts.contains(name)
                || name.equals("localhost")
                || NetUtil.isValidIpV4Address(name)
                || NetUtil.isValidIpV6Address(name);
    }

    /** Lets the page that made a request, which was not refused, read the reply. */
    HttpReply share(HttpRequest request, HttpReply reply) {
        String origin = request.headers().get(HttpHeaderNames.ORIGIN);
        if (origins.isEmpty()) {
            return reply;
        }
        reply.with(HttpHeaderNames.VARY, "Origin");
        return origin == null
                ? reply
                : reply.with(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, origin)
                        .with(HttpHeaderNames.ACCESS_CONTROL_ALLOW_HEADERS, "*")
                        .with(HttpHeaderNames.ACCESS_CONTROL_EXPOSE_HEADERS, "ETag");
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
