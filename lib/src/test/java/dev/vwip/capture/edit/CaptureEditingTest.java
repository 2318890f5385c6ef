package dev.vwip.capture.edit;

import static dev.vwip.capture.RecordedWorld.history;
import static dev.vwip.capture.RecordedWorld.sample;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.CaptureWriter;
import dev.vwip.capture.Coded;
import dev.vwip.capture.DoorStory;
import dev.vwip.capture.Listing;
import dev.vwip.capture.MessageFilter;
import dev.vwip.capture.MessageFilter.Moment;
import dev.vwip.capture.RecordedWorld;
import dev.vwip.capture.WalkStory;
import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Participant;
import dev.vwip.replay.ReplayOptions;
import dev.vwip.replay.ReplayReport;
import dev.vwip.table.Table;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class CaptureEditingTest {
    private static final ReplayOptions VERIFY = ReplayOptions.of(1, true);

    /** The cuts fall inside long messages, between requests and their answers, and among lost datagrams. */
    @Test
    void aCutAtAnyDatagramGoesOnAsTheWholeDoesAndVerifies() throws IOException {
        for (byte[] whole : List.of(sample("story.pcap"), DoorStory.record(1))) {
            try (WorldHistory all = history(whole)) {
                long end = all.connections().stream()
                                .mapToLong(CapturedPeer::end)
                                .min()
                                .orElseThrow()
                        - 1;
                Set<Long> times = new TreeSet<>();
                all.play(
                        1,
                        end,
                        message -> times.add(message.type() == MessageType.MOVEMENT_EVENT ? 0 : message.nanos()));
                for (long since : times) {
                    byte[] cut = cut(whole, since, Set.of());
                    try (WorldHistory part = history(cut)) {
                        assertThat(part.summary().skipped())
                                .as("since %d", since)
                                .isEmpty();
                        for (long nanos : List.of(since, since + 1_000_000_000, all.nanosAt(end) - 1)) {
                            assertThat(views(part, Math.min(nanos, all.nanosAt(end) - 1) - since))
                                    .as("since %d at %d", since, nanos)
                                    .isEqualTo(views(all, Math.min(nanos, all.nanosAt(end) - 1)));
                        }
                    }
                    assertVerifies(cut);
                }
            }
        }
    }

    @Test
    void aCutOfOnePeerDecodesByName() throws IOException {
        byte[] bobs = cut(DoorStory.record(1), 4_000_000_000L, Set.of("bob"));
        try (WorldHistory part = history(bobs)) {
            assertThat(part.connections()).extracting(CapturedPeer::name).containsExactly("bob");
        }
        assertThat(printed(bobs)).contains("Secret gate", "object=door");
        assertVerifies(bobs);
        assertThatThrownBy(() -> cut(bobs, 99_000_000_000L, Set.of()))
                .hasMessageStartingWith("there is no MXP in that span");
    }

    @Test
    void anAnonymisedCaptureKeepsNothingPrivateAndStillVerifies() throws IOException {
        for (byte[] real : List.of(sample("story.pcap"), sample("handover.pcap"), DoorStory.record(1))) {
            byte[] shared = anonymised(real, new TreeMap<>());
            assertThat(new String(shared, ISO_8859_1))
                    .doesNotContain(
                            "ada\0", "Ada", "bob\0", "cleo", "rate", "door", "Secret", "hello", "step", "Bubble1",
                            "example", "127.0");
            Set<String> identifying = found(real);
            assertThat(identifying).hasSizeGreaterThan(4).doesNotContainAnyElementsOf(found(shared));
            assertThat(found(shared)).hasSameSizeAs(identifying);
            assertVerifies(shared);
        }
    }

    @Test
    void theLostDatagramIsStillLateInTheAnonymisedCopy() throws IOException {
        try (WorldHistory shared = history(anonymised(DoorStory.record(1), new TreeMap<>()))) {
            assertThat(shared.connections())
                    .map(peer -> shared.view(peer, shared.positionAt(2_000_000_000L))
                            .find(4)
                            .state()
                            .get("open")
                            .asBoolean())
                    .containsExactly(true, false, true);
        }
    }

    @Test
    void whatCannotBeLookedIntoIsEmptiedAndCounted() throws IOException {
        Map<String, Long> unseen = new TreeMap<>();
        anonymised(sample("story.pcap"), unseen);
        assertThat(unseen).containsOnly(Map.entry("a payload with no dialect", 4L));

        byte[] tableless = RecordedWorld.edited(
                DoorStory.record(1),
                line -> line.contains("SCHEMA_TABLE") ? "" : line.replaceAll(",\"(state|changes)\":\\{[^}]*}", ""));
        assertThat(new String(anonymised(tableless, unseen), ISO_8859_1)).doesNotContain("Secret", "The door");
        assertThat(unseen)
                .containsKeys("state with no table that reads it", "a change of state with no table that reads it");
    }

    @Test
    void textIsReplacedAtAnyDepthOfAPayloadAndOfItsDelta() {
        Table table = Table.parse("deep.xml", """
                <vwipschema target="entity" version="1.0">
                  <struct name="slot"><property nid="1"><name>item</name><type max-length="4">string</type></property>
                    <property nid="2"><name>count</name><type>uint8</type></property></struct>
                  <property nid="1"><name>bag</name><type of="slot">list</type></property>
                  <property nid="2"><name>notes</name><type of="string">map</type></property>
                  <property nid="3"><name>friend</name><type>uuid</type></property>
                </vwipschema>""".getBytes(UTF_8));
        byte[] before = table.encode(Table.parseJson("""
                {"bag":[{"item":"key","count":1},{"item":"map","count":2}],"friend":"00112233-4455-6677-8899-aabbccddeeff",
                 "notes":{"ada":"a long note that does not change","bob":"x","cleo":"y","dan":"z"}}"""));
        byte[] after = table.update(before, Table.parseJson("""
                {"bag.1.item":"gem","notes.bob":null,"notes.cleo":"new","notes.dan":"news","notes.eve":"e"}"""));
        Pseudonyms pseudonyms = new Pseudonyms(new byte[] {1});
        byte[] delta = table.replacedInDelta(table.delta(before, after), (type, value) -> pseudonyms.json(value));
        JsonNode hidden =
                table.decode(table.apply(table.replaced(before, (type, value) -> pseudonyms.json(value)), delta));

        assertThat(hidden.at("/bag/1").toString())
                .isEqualTo("{\"item\":\"" + pseudonyms.text("gem").substring(0, 4) + "\",\"count\":2}");
        assertThat(hidden.get("notes"))
                .isEqualTo(pseudonyms.json(table.decode(after).get("notes")));
        assertThat(hidden.get("friend").asText()).doesNotStartWith("00112233");
    }

    @Test
    void aCutAmongShortBatchesLosesNoMovement() throws IOException {
        byte[] whole = WalkStory.record(0.1);
        try (WorldHistory all = history(whole)) {
            for (long since = all.nanosAt(all.positionAt(2_000_000_000)), end = since + 2_000_000_000; since < end; ) {
                try (WorldHistory part = history(cut(whole, since, Set.of()))) {
                    assertThat(part.summary().skipped()).isEmpty();
                    for (long nanos = 0; nanos < 2_000_000_000; nanos += 250_000_000) {
                        assertThat(views(part, nanos)).isEqualTo(views(all, since + nanos));
                    }
                }
                since = all.nanosAt(all.positionAt(since + 700_000_000));
            }
        }
    }

    /** Their whole batches take several frames, and the objects of a lost datagram several datagrams. */
    @Test
    void aCutAmongManyObjectsGoesOnAsTheWholeDoes() throws IOException {
        RecordedWorld world = new RecordedWorld(1);
        Participant owner = world.join("owner", false);
        List<UUID> flock = new ArrayList<>();
        for (int i = 0; i < 400; i++) {
            flock.add(
                    world.network.await(owner.inject(Attributes.named("bird"))).id());
        }
        AtomicInteger packed = new AtomicInteger();
        world.network.drop(
                datagram -> datagram.carries(MessageType.PACKED_PERCEPTION_EVENT) && packed.incrementAndGet() % 4 < 2);
        long joinedAt;
        try (WorldHistory before = history(world.capture())) {
            joinedAt = before.durationNanos();
        }
        world.join("watcher", false);
        for (int step = 0; step < 30; step++) {
            for (int i = 0; i < flock.size(); i++) {
                owner.move(flock.get(i), new Vec3(i * 0.1f, 0, step * 0.2f - i % 50));
            }
            world.network.run(100);
        }
        byte[] whole = world.capture();
        try (WorldHistory all = history(whole)) {
            long end = all.durationNanos();
            for (long near : List.of(joinedAt + 8_000_000, joinedAt + 12_000_000, end - 800_000_000)) {
                long since = all.nanosAt(all.positionAt(near) + 1);
                try (WorldHistory part = history(cut(whole, since, Set.of()))) {
                    assertThat(part.summary().skipped()).isEmpty();
                    assertThat(views(part, end - since)).isEqualTo(views(all, end));
                }
            }
        }
    }

    @Test
    void shortFormsAreAnonymisedAndStillVerify() throws IOException {
        byte[] whole = WalkStory.record(0);
        byte[] hidden = anonymised(whole, new TreeMap<>());

        assertThat(printed(whole)).contains("turning");
        assertThat(printed(hidden)).doesNotContain("turning");
        assertThat(found(hidden)).doesNotContainAnyElementsOf(found(whole));
        assertThat(Coded.json(hidden).column("/body/movements"))
                .isEqualTo(Coded.json(whole).column("/body/movements"));
        assertVerifies(whole);
        assertVerifies(hidden);
    }

    private static void assertVerifies(byte[] capture) throws IOException {
        ReplayReport report = new RecordedWorld(9).replay(capture, VERIFY);
        assertThat(report.differences()).isEmpty();
        assertThat(report.codesCompared()).isPositive();
    }

    /** The ids and hosts in a capture, but those of types. */
    private static Set<String> found(byte[] capture) throws IOException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        new CaptureReader().print(new ByteArrayInputStream(capture), lines, Listing.of(Listing.Format.JSONL));
        return Pattern.compile("(?<!type_id\":)\"((?!0{8})\\p{XDigit}{8}-[-\\p{XDigit}]{27}|\\d+\\.\\d+\\.\\d+\\.\\d+)")
                .matcher(lines.toString(UTF_8))
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toSet());
    }

    private static String printed(byte[] capture) throws IOException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        new CaptureReader().print(new ByteArrayInputStream(capture), lines, Listing.of(Listing.Format.TEXT));
        return lines.toString(UTF_8);
    }

    private static Map<String, Set<Snapshot>> views(WorldHistory history, long nanos) throws IOException {
        Map<String, Set<Snapshot>> views = new TreeMap<>();
        long position = history.positionAt(Math.max(0, nanos));
        for (CapturedPeer peer : history.connections()) {
            views.put(peer.name(), Set.copyOf(history.view(peer, position).objects()));
        }
        return views;
    }

    private static byte[] cut(byte[] capture, long sinceNanos, Set<String> peers) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Moment since = new Moment.Elapsed(Duration.ofNanos(sinceNanos));
        MessageFilter span = new MessageFilter(Set.of(), peers, Set.of(), Optional.of(since), Optional.empty());
        CaptureCutter.cut(new ByteArrayInputStream(capture), new CaptureReader(), span, CaptureWriter.pcapng(out));
        return out.toByteArray();
    }

    private static byte[] anonymised(byte[] capture, Map<String, Long> unseen) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        unseen.putAll(CaptureAnonymiser.anonymise(
                        new ByteArrayInputStream(capture),
                        new CaptureReader(),
                        new byte[] {1},
                        CaptureWriter.pcapng(out))
                .unseen());
        return out.toByteArray();
    }
}
