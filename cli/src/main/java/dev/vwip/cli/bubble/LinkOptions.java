package dev.vwip.cli.bubble;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.cli.common.OptionNumbers;
import dev.vwip.cli.common.TimeText;
import dev.vwip.net.Endpoint;
import dev.vwip.net.Subnet;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** A bubble's neighbours. */
final class LinkOptions {
    record Link(MxpUrl url, Vec3 center) {}

    @Option(
            names = "--link",
            paramLabel = "URL@X,Y,Z",
            converter = LinkText.class,
            description =
                    "Stay attached to a bubble whose centre is at X,Y,Z in this one's coordinates. May be repeated.")
    private List<Link> links = new ArrayList<>();

    @Option(
            names = "--allow-link",
            paramLabel = "ADDRESS[/BITS]",
            converter = SubnetText.class,
            description =
                    "Let bubbles at these addresses attach. Loopback and the hosts of --link may without it. May be repeated.")
    private List<Subnet> allowed = new ArrayList<>();

    @Option(
            names = "--no-loopback-links",
            description = "Do not let just anything on loopback attach. Use it behind a proxy on this host.")
    private boolean noLoopback;

    @Option(
            names = "--link-port",
            paramLabel = "PORT",
            converter = Port.class,
            description =
                    "Take links on a second port too, as the C# reference does. Its viewer expects the first port plus one.")
    private int port;

    @Option(
            names = "--grace",
            paramLabel = "TIME",
            converter = TimeText.class,
            description = "How long an object that was handed here waits for its owner. Default: 10s.")
    private Duration grace = Duration.ofSeconds(10);

    void configure(BubbleConfig config) {
        config.linkPort(port)
                .grace(grace)
                .loopbackLinks(!noLoopback)
                .allowLinks(address -> allowed.stream().anyMatch(subnet -> subnet.test(address)));
    }

    boolean hasSecure() {
        return links.stream().anyMatch(link -> link.url().secure());
    }

    /** Starts attaching. A neighbour that is not there yet is tried until it is. Completes when all have answered. */
    CompletableFuture<Void> open(Bubble bubble, Endpoint endpoint) throws IOException {
        if (port != 0) {
            endpoint.alsoListen(port);
        }
        List<CompletableFuture<?>> attached = new ArrayList<>();
        for (Link link : links) {
            InetSocketAddress address = link.url().resolve();
            // The reference takes the port that a link comes from as the link port.
            endpoint.reachFromLastPort(address);
            attached.add(bubble.attach(address, link.url().bubbleId(), link.center()));
        }
        return CompletableFuture.allOf(attached.toArray(CompletableFuture[]::new));
    }

    static final class LinkText implements ITypeConverter<Link> {
        @Override
        public Link convert(String text) {
            int at = text.lastIndexOf('@');
            List<Float> numbers = Stream.of(text.substring(at + 1).split(",", -1))
                    .map(OptionNumbers::decimal)
                    .toList();
            if (at < 1 || numbers.size() != 3 || !numbers.stream().allMatch(Float::isFinite)) {
                throw new TypeConversionException(
                        "'" + text + "' is not URL@X,Y,Z, such as mxp://127.0.0.1:1300@1500,0,0");
            }
            return new Link(
                    MxpUrl.parse(text.substring(0, at)), new Vec3(numbers.get(0), numbers.get(1), numbers.get(2)));
        }
    }

    static final class SubnetText implements ITypeConverter<Subnet> {
        @Override
        public Subnet convert(String text) {
            return Subnet.parse(text);
        }
    }

    static final class Port implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return OptionNumbers.whole(text, 1, 0xffff)
                    .orElseThrow(() -> new TypeConversionException("'" + text + "' is not a port from 1 to 65535"));
        }
    }
}
