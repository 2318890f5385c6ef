package dev.vwip.capture;

import dev.vwip.capture.decode.CaptureDecoder;
import dev.vwip.capture.decode.MessageSink;
import dev.vwip.capture.decode.NameResolver;
import dev.vwip.capture.decode.ProblemReporter;
import dev.vwip.capture.gpb.DescriptorSet;
import dev.vwip.capture.gpb.GpbReader;
import dev.vwip.capture.print.ListingPrinter;
import dev.vwip.capture.stats.StatsCollector;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Reads MXP from pcap, pcapng or one bare datagram, plain or compressed, as a stream and in bounded memory. Each call
 * reads one capture by itself and leaves the stream open. A capture that is damaged gives what came before the damage;
 * input in no known format is a {@link BadInputException}.
 *
 * <pre>{@code
 * CaptureSummary summary = new CaptureReader().read(in, captured -> System.out.println(captured.message()));
 * }</pre>
 */
public final class CaptureReader {
    private final Set<Integer> ports;
    private final List<Table> tables;
    private final Consumer<String> problems;
    private final GpbReader gpb;

    /** Recognises MXP on any port, and knows only the tables that a capture carries. */
    public CaptureReader() {
        this(Set.of(), List.of(), problem -> {});
    }

    /**
     * @param ports if there are any, UDP to or from them is MXP and nothing else is
     * @param tables for state whose table was sent before the capture began
     * @param problems is told of each datagram, message or payload that cannot be read
     */
    public CaptureReader(Set<Integer> ports, List<Table> tables, Consumer<String> problems) {
        this(ports, tables, problems, GpbReader.BY_NUMBER);
    }

    private CaptureReader(Set<Integer> ports, List<Table> tables, Consumer<String> problems, GpbReader gpb) {
        this.gpb = gpb;
        this.ports = Set.copyOf(ports);
        this.tables = List.copyOf(tables);
        this.problems = problems;
    }

    /**
     * A reader that prints the fields of GPB payloads by name. A payload does not say which message it is. Unless {@code
     * types} does, it is taken as the only message that fits it, and stays by number if none or several do.
     *
     * @param descriptorSet what {@code protoc --include_imports --descriptor_set_out} writes
     * @param types from an object's type name, or an action's or interaction's name, to the name of a message; the key
     *     {@code ""} stands for all others
     * @throws BadInputException if that is no descriptor set, or lacks one of the messages
     */
    public CaptureReader withDescriptorSet(byte[] descriptorSet, Map<String, String> types) {
        return new CaptureReader(ports, tables, problems, new GpbReader(new DescriptorSet(descriptorSet), types));
    }

    /**
     * For the stages that read with it.
     *
     * @hidden
     */
    public Set<Integer> ports() {
        return ports;
    }

    /**
     * For the stages that read with it.
     *
     * @hidden
     */
    public List<Table> tables() {
        return tables;
    }

    /**
     * For the stages that read with it.
     *
     * @hidden
     */
    public Consumer<String> problems() {
        return problems;
    }

    /** Hands over each whole message, once however often its datagram appears. */
    public CaptureSummary read(InputStream capture, Consumer<CapturedMessage> listener) throws IOException {
        MessageSink sink = message -> listener.accept(message.captured());
        return new CaptureDecoder(ports, new ProblemReporter(problems), sink).read(capture);
    }

    /** Writes lines of UTF-8, and flushes them before each wait for more input. */
    public CaptureSummary print(InputStream capture, OutputStream out, Listing listing) throws IOException {
        ProblemReporter found = new ProblemReporter(problems);
        ListingPrinter printer = new ListingPrinter(out, listing, new NameResolver(tables, gpb, found));
        return new CaptureDecoder(ports, found, printer)
                .redacting(listing.options().contains(Listing.Option.REDACT))
                .read(capture);
    }

    public CaptureStats stats(InputStream capture) throws IOException {
        return stats(capture, MessageFilter.ALL);
    }

    /** Counts only the chosen messages and the datagrams that carry them, also in the summary's three counts of those. */
    public CaptureStats stats(InputStream capture, MessageFilter filter) throws IOException {
        ProblemReporter found = new ProblemReporter(problems);
        StatsCollector collector = new StatsCollector(new NameResolver(tables, found), filter);
        return collector.stats(new CaptureDecoder(ports, found, collector).read(capture));
    }
}
