package dev.vwip.capture.edit;

import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.CaptureSummary;
import dev.vwip.capture.CaptureWriter;
import dev.vwip.capture.decode.CaptureDecoder;
import dev.vwip.capture.decode.FlowTable;
import dev.vwip.capture.decode.LruMap;
import dev.vwip.capture.decode.MessageSink;
import dev.vwip.capture.decode.MessageView;
import dev.vwip.capture.decode.NameResolver;
import dev.vwip.capture.decode.PacketView;
import dev.vwip.capture.decode.ProblemReporter;
import dev.vwip.capture.edit.Reframer.Framed;
import dev.vwip.capture.ip.UdpDatagram;
import dev.vwip.io.BadInputException;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** Writes a capture's MXP again with stand-ins, datagram for datagram. All other traffic is left out. */
public final class CaptureAnonymiser implements MessageSink {
    /** A resend is written only while its first copy is among so many guaranteed datagrams. */
    private static final int MAX_REMEMBERED = 16_384;

    /** What the source held, and by kind how much of it was emptied because it could not be looked into. */
    public record Result(CaptureSummary source, SortedMap<String, Long> unseen) {}

    private final CaptureWriter out;
    private final Pseudonyms pseudonyms;
    private final BodyScrubber bodies;
    private final List<Framed> completed = new ArrayList<>();
    private final Map<Long, byte[]> guaranteed = new LruMap<>(MAX_REMEMBERED);
    private final Map<Integer, Integer> sessions = new LruMap<>(FlowTable.MAX_FLOWS);
    private int spareIds;

    private CaptureAnonymiser(CaptureWriter out, byte[] key, NameResolver names) {
        this.out = out;
        this.pseudonyms = new Pseudonyms(key);
        this.bodies = new BodyScrubber(pseudonyms, names, CaptureAnonymiser::spread);
    }

    /** The same key gives the same stand-ins, and whoever has it can test a guess at what one stands for. */
    public static Result anonymise(InputStream capture, CaptureReader reader, byte[] key, CaptureWriter out)
            throws IOException {
        ProblemReporter problems = new ProblemReporter(reader.problems());
        CaptureAnonymiser sink = new CaptureAnonymiser(out, key, new NameResolver(reader.tables(), problems));
        CaptureSummary summary = new CaptureDecoder(reader.ports(), problems, sink).read(capture);
        if (summary.messages() == 0) {
            throw new BadInputException("there is no MXP message in it (" + summary.describe() + ")");
        }
        return new Result(summary, sink.bodies.unseen);
    }

    /** Stand-ins may be longer, so each packet id leaves room for two more before it, and one in four is spare. */
    private static int spread(int packet) {
        return 4 * packet + 3;
    }

    @Override
    public void message(MessageView message) {
        byte[] body = bodies.scrubbed(message);
        MessageView.Packed packed = message.packed();
        if (message.wireType().isPacked()) {
            completed.add(new Framed(message.type(), message.id(), body).packed());
        } else {
            // A short batch has nothing to scrub.
            completed.add(new Framed(message.type(), message.id(), packed == null ? body : packed.body()));
        }
    }

    @Override
    public void packet(PacketView packet) throws IOException {
        PacketReader frames = packet.frames();
        Long key = (long) packet.flow().serial << 32 | Integer.toUnsignedLong(frames.packet());
        byte[] earlier = packet.repeat() ? guaranteed.get(key) : null;
        List<byte[]> datagrams = earlier != null
                ? List.of(earlier)
                : Reframer.datagrams(
                        sessions.computeIfAbsent(frames.session(), pseudonyms::session),
                        spread(frames.packet()),
                        frames.firstSent(),
                        frames.guaranteedFlag() != 0,
                        completed,
                        () -> 4 * spareIds++);
        completed.clear();
        UdpDatagram real = packet.datagram();
        for (byte[] datagram : datagrams) {
            datagram[Packets.RESEND_COUNT_AT] = (byte) frames.resendCount();
            out.write(
                    real.epochNanos(),
                    pseudonyms.endpoint(real.from()).toSocketAddress(),
                    pseudonyms.endpoint(real.to()).toSocketAddress(),
                    datagram,
                    0,
                    datagram.length);
        }
        if (frames.guaranteed() && !datagrams.isEmpty()) {
            guaranteed.put(key, datagrams.get(datagrams.size() - 1));
        }
    }
}
