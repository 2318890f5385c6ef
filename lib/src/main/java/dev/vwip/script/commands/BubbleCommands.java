package dev.vwip.script.commands;

import static dev.vwip.io.text.Plural.counted;
import static dev.vwip.script.syntax.Param.argument;
import static dev.vwip.script.syntax.Param.option;
import static dev.vwip.script.syntax.Signature.signature;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleStatus;
import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.participant.Participant;
import dev.vwip.script.Facilities;
import dev.vwip.script.render.ObjectText;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.runtime.Command;
import dev.vwip.script.syntax.Literals;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.ScriptSource;
import dev.vwip.script.syntax.ValueType;
import dev.vwip.transport.Counter;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The commands about the bubble itself: its links, its traffic and its counters. */
final class BubbleCommands {
    private record Link(MxpUrl url, Vec3 centre) {}

    private static final Param<Link> LINK = argument(new ValueType<>("URL@X,Y,Z", Link.class, BubbleCommands::link));
    private static final Param<Duration> WITHIN =
            option("--within", ValueType.TIME, "how long to wait for it; 5s by default");
    private static final Param<String> BUBBLE = argument(ValueType.BUBBLE);
    private static final Param<String> TO =
            option("--to", ValueType.BUBBLE, "the neighbour's name or id").needed();
    private static final Param<String> FILE = argument(ValueType.FILE);

    static final List<Command> ALL = List.of(
            Command.of(signature("links", "List the neighbouring bubbles.", "links"), BubbleCommands::links),
            Command.of(
                    signature(
                                    "attach",
                                    "Link the local bubble to one whose centre is at X,Y,Z.",
                                    "attach mxp://127.0.0.1:1300@1500,0,0",
                                    LINK,
                                    WITHIN)
                            .needingFacilities(),
                    BubbleCommands::attach),
            Command.instant(
                    signature("detach", "End one of the local bubble's links.", "detach east", BUBBLE)
                            .needingFacilities(),
                    BubbleCommands::detach),
            Command.of(
                    signature(
                                    "handover",
                                    "Have the local bubble hand an object to a neighbour now.",
                                    "handover crate --to east",
                                    ObjectCommands.OBJECT,
                                    TO)
                            .needingFacilities(),
                    BubbleCommands::handOver),
            Command.instant(
                    signature(
                                    "record",
                                    "Write the traffic to a .pcap or .pcapng file, until 'record stop' or the end.",
                                    "record session.pcap",
                                    FILE)
                            .needingFacilities(),
                    BubbleCommands::record),
            Command.instant(
                    signature("view", "Print the address at which a browser shows the local bubble in 3D.", "view")
                            .needingFacilities(),
                    BubbleCommands::view),
            Command.instant(
                    signature(
                            "stats", "Show the participant's connection and counters, and a local bubble's.", "stats"),
                    BubbleCommands::stats));

    private BubbleCommands() {}

    private static Link link(String text) {
        int at = text.lastIndexOf('@');
        if (at < 0) {
            throw new BadInputException("'" + text + "' is not URL@X,Y,Z, such as mxp://127.0.0.1:1300@1500,0,0");
        }
        try {
            return new Link(
                    MxpUrl.parse(text.substring(0, at)),
                    ValueType.POINT.reader().apply(text.substring(at + 1)));
        } catch (IllegalArgumentException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
    }

    static Optional<Bubble> localBubble(Call call) {
        return call.session.host.facilities().flatMap(Facilities::localBubble);
    }

    private static Bubble requireLocal(Call call) {
        return call.facilities()
                .localBubble()
                .orElseThrow(
                        () -> new BadInputException(
                                "'" + call.statement.command().name()
                                        + "' needs a bubble of this process: MXP gives a participant no say in a bubble's links"));
    }

    static boolean isCalled(BubbleInfo bubble, String typed) {
        return bubble.name().equals(typed)
                || (typed.length() >= 8 && bubble.id().toString().startsWith(typed));
    }

    static List<BubbleInfo> neighbours(Bubble bubble) {
        return bubble.status().links().stream()
                .map(BubbleStatus.Neighbour::bubble)
                .toList();
    }

    private static BubbleInfo neighbour(Bubble bubble, String typed) {
        List<BubbleInfo> all = neighbours(bubble);
        List<BubbleInfo> named =
                all.stream().filter(info -> isCalled(info, typed)).toList();
        if (named.size() != 1) {
            throw new BadInputException(
                    named.isEmpty()
                            ? "there is no link to '" + typed + "'"
                                    + NearMiss.hint(
                                            typed,
                                            all.stream().map(BubbleInfo::name).toList())
                            : "several neighbours are called '" + typed + "'; 'links' shows their ids");
        }
        return named.get(0);
    }

    private static CompletableFuture<?> links(Call call) {
        return localBubble(call)
                .map(bubble -> CompletableFuture.completedFuture(neighbours(bubble)))
                .orElseGet(() -> call.request(call.participant().neighbours()))
                .thenAccept(linked -> call.table(
                        List.of("NAME", "ID", "ADDRESS", "CENTRE", "RANGE"),
                        linked.stream()
                                .map(info -> List.of(
                                        info.name(),
                                        ObjectText.shortId(info.id()),
                                        info.address() + ":" + info.port(),
                                        Literals.point(info.center()),
                                        Literals.decimal(info.range(), 1)))));
    }

    private static CompletableFuture<?> attach(Call call) {
        Bubble bubble = requireLocal(call);
        Link link = call.get(LINK);
        Duration limit = call.find(WITHIN).orElse(Duration.ofSeconds(5));
        CompletableFuture<BubbleInfo> attached = call.facilities()
                .resolve(link.url())
                .thenCompose(address -> bubble.attach(address, link.url().bubbleId(), link.centre()));
        call.session.host.schedule(
                call.session.host.nowNanos() + limit.toNanos(),
                () -> attached.completeExceptionally(new BadInputException(link.url() + " has not taken the link in "
                        + Literals.duration(limit) + "; the bubble keeps trying")));
        return call.task
                .await(attached)
                .thenAccept(info -> call.print("attached to " + info.name() + " at " + Literals.point(info.center())));
    }

    private static void detach(Call call) {
        Bubble bubble = requireLocal(call);
        BubbleInfo neighbour = neighbour(bubble, call.get(BUBBLE));
        bubble.detach(neighbour.id());
        call.print("detached from " + neighbour.name());
    }

    private static CompletableFuture<?> handOver(Call call) {
        Bubble bubble = requireLocal(call);
        String typed = call.get(ObjectCommands.OBJECT);
        BubbleInfo target = neighbour(bubble, call.get(TO));
        return call.task
                .await(bubble.handOver(call.idOf(typed), target.id()))
                .thenRun(() -> call.print("handed " + typed + " to " + target.name()));
    }

    private static void record(Call call) throws IOException {
        String file = call.get(FILE);
        Optional<Path> finished = call.facilities().stopRecording();
        finished.ifPresent(path -> call.print("recorded " + path));
        if (!file.equals("stop") && !file.equals("off")) {
            call.facilities().startRecording(ScriptSource.path(file));
            call.print("recording to " + file);
        } else if (finished.isEmpty()) {
            throw new BadInputException("nothing is being recorded");
        }
    }

    private static void view(Call call) {
        call.print(
                call.facilities()
                        .viewerUrl()
                        .orElseThrow(
                                () -> new BadInputException(
                                        "the viewer is at the address that the bubble was given with --http, and this shell knows of none")));
    }

    private static void stats(Call call) {
        Participant participant = call.participant();
        call.print(participant.identifier()
                + (participant.isConnected()
                        ? " is in " + participant.bubble().name() + ", speaks " + dialect(participant.isExtended())
                                + ", sees " + counted(participant.objects().size(), "object") + "; round trip "
                                + Literals.duration(participant.roundTrip())
                        : " is not connected, and keeps trying"));
        Map<String, Map<Counter, Long>> columns = new LinkedHashMap<>(Map.of("PARTICIPANT", participant.counters()));
        localBubble(call)
                .ifPresent(bubble -> columns.put("BUBBLE", bubble.status().counters()));
        call.table(
                Stream.concat(Stream.of("COUNTER"), columns.keySet().stream()).toList(),
                Stream.of(Counter.values())
                        .filter(counter ->
                                columns.values().stream().anyMatch(counts -> counts.getOrDefault(counter, 0L) != 0))
                        .map(counter -> Stream.concat(
                                        Stream.of(counter.key()),
                                        columns.values().stream()
                                                .map(counts -> String.valueOf(counts.getOrDefault(counter, 0L))))
                                .toList()));
    }

    static String dialect(boolean extended) {
        return extended ? "extended MXP" : "MXP 0.5";
    }
}
