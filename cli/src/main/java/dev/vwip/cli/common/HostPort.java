package dev.vwip.cli.common;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** An address to listen on, as typed. With no host it is on loopback. */
public record HostPort(String host, int port) {
    private static final Pattern FORM = Pattern.compile("(?:(\\[[^\\]]+]|[^\\s:/\\[\\]]+)?:)?(\\d{1,5})");

    public InetSocketAddress resolve() throws UnknownHostException {
        return new InetSocketAddress(InetAddress.getByName(host), port);
    }

    /** Reads an option's value. */
    public static final class Text implements ITypeConverter<HostPort> {
        @Override
        public HostPort convert(String text) {
            Matcher parts = FORM.matcher(text);
            if (!parts.matches() || Integer.parseInt(parts.group(2)) > 0xffff) {
                throw new TypeConversionException(
                        "'" + text + "' is not HOST:PORT, such as 127.0.0.1:1253 or [::1]:1253");
            }
            String host = Objects.requireNonNullElse(parts.group(1), "127.0.0.1")
                    .replace("[", "")
                    .replace("]", "");
            return new HostPort(host, Integer.parseInt(parts.group(2)));
        }
    }
}
