package dev.vwip.capture;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.replay.Replay;
import dev.vwip.replay.ReplayOptions;
import dev.vwip.replay.ReplayReport;
import dev.vwip.table.Table;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.MxpUrl;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A real bubble on a simulated network of its own, which records its traffic. */
public final class RecordedWorld {
    public final SimulatedNetwork network;
    public final Bubble bubble;
    public final InetSocketAddress address;
    public final MxpUrl url;

    private final ByteArrayOutputStream recorded = new ByteArrayOutputStream();

    public RecordedWorld(long seed) throws IOException {
        network = new SimulatedNetwork(seed);
        bubble = new Bubble(new BubbleConfig().random(network.random()));
        RecordingNode recorder = new RecordingNode(bubble);
        recorder.record(CaptureWriter.pcapng(recorded));
        address = network.add(recorder);
        url = MxpUrl.of(address, bubble.id());
    }

    public Participant join(String name, boolean plain) throws IOException {
        Participant participant =
                new Participant(address, url, JoinOptions.as(name).plain(plain).random(network.random()));
        network.add(participant);
        network.await(participant.ready());
        return participant;
    }

    /** Injects a prop, which is shut. */
    public UUID prop(Participant owner, String name) throws IOException {
        Attributes prop = Attributes.named(name).schema(Table.load(TestFiles.testdata("schemas/prop.xml")));
        return network.await(owner.inject(
                        prop.set("name", "The " + name).set("mesh", "m").set("open", false)))
                .id();
    }

    public byte[] capture() {
        return recorded.toByteArray();
    }

    public ReplayReport replay(byte[] capture, ReplayOptions options) throws IOException {
        return network.await(start(capture, options).finished());
    }

    public Replay.Run start(byte[] capture, ReplayOptions options) throws IOException {
        Replay.Run run = Replay.read(new ByteArrayInputStream(capture), new CaptureReader(), options)
                .against(url, address, network.random());
        run.participants().forEach(network::add);
        return run;
    }

    public static WorldHistory history(byte[] capture) throws IOException {
        return WorldHistory.read(new ByteArrayInputStream(capture), new CaptureReader());
    }

    /** The capture with each of its messages' JSON lines changed, or left out where that gives the empty line. */
    public static byte[] edited(byte[] capture, UnaryOperator<String> edit) throws IOException {
        return Coded.encode(Coded.json(capture).out().lines().map(edit).collect(Collectors.joining("\n")));
    }

    public static byte[] sample(String name) throws IOException {
        return Files.readAllBytes(TestFiles.testdata("captures/" + name));
    }
}
