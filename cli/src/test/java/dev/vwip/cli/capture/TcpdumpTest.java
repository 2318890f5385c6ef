package dev.vwip.cli.capture;

import static dev.vwip.testkit.TestFiles.program;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.cli.Programs;
import dev.vwip.cli.Vwip;
import dev.vwip.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real crowd, as tcpdump records it in a network namespace of its own and as the bubble's own recording has it. */
class TcpdumpTest {
    /**
     * Takes the command that runs vwip. A cart's riders move in one tick, which makes batches however the crowd's steps
     * fall. The last datagram shows that tcpdump has written all before it.
     */
    private static final String CROWD = """
            ip link set lo up
            tcpdump -U -B 65536 -i lo -w wire.pcap udp 2>tcpdump.log &
            dump=$!
            printf '%s\\n' 'inject cart' 'repeat 40 inject rider$i --attach cart' 'walk cart --random' >cart.vw
            "$@" bubble serve --listen 127.0.0.1:1253 --script cart.vw --record own.pcap >bubble.log &
            bubble=$!
            trap 'kill $dump $bubble 2>/dev/null || true' EXIT
            until grep -q listening tcpdump.log && grep -q listening bubble.log; do kill -0 $dump; kill -0 $bubble; sleep 0.1; done
            "$@" load run mxp://127.0.0.1 --plain --participants 70 --area 20 --rate 4 --warm-up 0s --duration 1s || true
            kill $bubble
            wait $bubble
            printf 'the last datagram' >/dev/udp/127.0.0.1/9
            until grep -q 'the last datagram' wire.pcap; do kill -0 $dump; sleep 0.1; done
            kill $dump
            wait $dump
            """;

    @TempDir
    Path folder;

    @Test
    void theReaderAndTheDissectorFindEveryMessageOfOffloadedBatches() throws Exception {
        assumeTrue(System.getProperty("os.name").equals("Linux"), "network namespaces are Linux's");
        // As root, tcpdump would change to a user that the namespace does not have.
        List<String> alone = List.of(program("unshare"), "--net", "--map-user=1", "--map-group=1", "--keep-caps");
        assumeTrue(
                Programs.run(command(alone, List.of("true"))).status() == 0,
                "this user may not make a network namespace");
        program("tcpdump");
        List<String> vwip = Vwip.process().command();
        Programs.succeeding(command(alone, List.of("timeout", "120", "bash", "-ec", CROWD, "bash"), vwip));
        assertThat(folder.resolve("tcpdump.log")).content().contains("\n0 packets dropped by kernel");

        List<String> recorded = decoded("own.pcap");
        assertSame(decoded("wire.pcap"), recorded);

        Vwip.run("capture", "dissector", "-o", folder.resolve("mxp.lua"));
        List<String[]> packets = dissected("wire.pcap");
        assertThat(packets).as("batches").anyMatch(packet -> packet[1].contains(","));
        assertSame(frames(packets), frames(dissected("own.pcap")));
        assertThat(frames(packets)).hasSizeGreaterThanOrEqualTo(recorded.size());
    }

    /** Tells of the first difference alone, since the lists are long. */
    private static void assertSame(List<String> actual, List<String> expected) {
        assertThat(actual.size()).isEqualTo(expected.size());
        for (int i = 0; i < actual.size(); i++) {
            assertThat(actual.get(i)).isEqualTo(expected.get(i));
        }
    }

    /** What the bubble sent. Of what it was sent, it does not record what came too late or overflowed its socket. */
    private List<String> decoded(String name) {
        Vwip.Result result = Vwip.run("capture", "decode", folder.resolve(name), "--format", "jsonl");
        assertThat(result.status()).as(result.err()).isZero();
        return result.out()
                .lines()
                .filter(line -> line.contains("\"src\":\"127.0.0.1:1253\""))
                .map(line ->
                        ((ObjectNode) Table.parseJson(line)).without("time").toString())
                .sorted()
                .toList();
    }

    private List<String[]> dissected(String name) throws Exception {
        String options = "-n -X lua_script:mxp.lua -Y udp.srcport==1253 -T fields"
                + " -e udp.dstport -e mxp.packet -e mxp.type -e mxp.id -e mxp.malformed -r " + name;
        List<String[]> packets = Programs.succeeding(command(List.of(program("tshark")), List.of(options.split(" "))))
                .out()
                .lines()
                .map(line -> line.split("\t", -1))
                .toList();
        assertThat(packets).allMatch(packet -> packet[4].isEmpty());
        return packets;
    }

    /** The receiver's port, the type and the message id of each frame. */
    private static List<String> frames(List<String[]> packets) {
        List<String> frames = new ArrayList<>();
        for (String[] packet : packets) {
            String[] types = packet[2].split(",", -1);
            String[] ids = packet[3].split(",", -1);
            for (int i = 0; i < types.length; i++) {
                frames.add(packet[0] + " " + types[i] + " " + ids[i]);
            }
        }
        return frames.stream().sorted().toList();
    }

    private ProcessBuilder command(List<?>... parts) {
        return Programs.command(Stream.of(parts).flatMap(List::stream).toArray())
                .directory(folder.toFile());
    }
}
