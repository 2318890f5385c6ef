package dev.vwip.cli.capture;

import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.CaptureSummary;
import dev.vwip.capture.Listing;
import dev.vwip.capture.MessageFilter;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.apache.commons.io.output.CountingOutputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code vwip capture decode}. */
@Command(
        name = "decode",
        header = "Print the MXP messages in packet captures.",
        description = {
            "A file is pcap, pcapng or one bare datagram, plain or compressed with gzip, bzip2, xz, zstd or lz4; its"
                    + " content decides which. MXP is recognised on any port. Each file is decoded by itself, and a"
                    + " pipe is printed as its packets come.",
            "",
            "Each whole message is one line, once however often its datagram appears. Text shows peers, objects and"
                    + " properties by name, leaves out fields that are zero, and masks secrets. JSON Lines has every"
                    + " field, and `vwip capture encode` reads it.",
            "",
            "A summary on standard error counts whatever gave no message. The exit status is 1 if a file is cut"
                    + " short, has malformed MXP, or has no MXP at all."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip capture decode testdata/captures/story.pcap --except acknowledge",
            "  vwip capture decode testdata/captures/story.pcap --object Crate --hex",
            "  vwip capture decode session.pcapng.gz --format jsonl --packets --redact",
            "  tcpdump -U -i lo -w - udp | vwip capture decode -"
        })
final class CaptureDecodeCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "A capture, or - for standard input.")
    private List<Path> files;

    @Option(names = "--format", paramLabel = "text|jsonl", description = "The kind of line. The default is text.")
    private Listing.Format format = Listing.Format.TEXT;

    @Option(
            names = "--packets",
            description = "Print each datagram, repeats included. As JSON Lines, this encodes to the same bytes again.")
    private boolean packets;

    @Option(names = "--hex", description = "Show the bytes of each field, in text.")
    private boolean hex;

    @Option(names = "--utc", description = "Show dates and times in text, not seconds since the first packet.")
    private boolean utc;

    @Option(names = "--redact", description = "Remove secrets from JSON Lines, so that they can be shared.")
    private boolean redact;

    @Mixin
    private FilterOptions filters;

    @Mixin
    private PortOption port;

    @Mixin
    private SchemaOption schemas;

    @Mixin
    private DescriptorOptions descriptors;

    CaptureDecodeCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Listing listing = listing();
        List<Table> tables = schemas.tables(console);
        UnaryOperator<CaptureReader> naming = descriptors.naming(spec.commandLine());
        // A fault of the descriptor set is told once, and not as one of each capture.
        CaptureReader unused = naming.apply(new CaptureReader());
        boolean fine = true;
        for (Path file : files) {
            fine &= decode(new CaptureInput(console, file), tables, naming, listing);
        }
        return fine ? Exit.OK : Exit.FINDINGS;
    }

    private boolean decode(CaptureInput input, List<Table> tables, UnaryOperator<CaptureReader> naming, Listing listing)
            throws IOException {
        CountingOutputStream out = new CountingOutputStream(console.out());
        try {
            CaptureSummary summary = input.read(
                    true,
                    (in, problems) -> naming.apply(new CaptureReader(port.ports(), tables, problems))
                            .print(in, out, listing));
            input.reportDamage(summary);
            if (out.getByteCount() == 0
                    && summary.datagrams() > 0
                    && !listing.filter().equals(MessageFilter.ALL)) {
                input.complain(FilterOptions.NONE_CHOSEN);
            }
            input.complain(summary.describe());
            return summary.sound() && summary.datagrams() > 0;
        } catch (BadInputException e) {
            console.complain(String.valueOf(e.getMessage()));
            return false;
        }
    }

    private Listing listing() {
        if (hex && format != Listing.Format.TEXT) {
            throw new ParameterException(
                    spec.commandLine(), "--hex goes with text; JSON Lines has --packets for exact bytes");
        }
        Set<Listing.Option> options = EnumSet.noneOf(Listing.Option.class);
        choose(options, Listing.Option.PACKETS, packets);
        choose(options, Listing.Option.HEX, hex);
        choose(options, Listing.Option.UTC, utc);
        choose(options, Listing.Option.REDACT, redact);
        choose(options, Listing.Option.COLOUR, console.colour());
        return new Listing(format, options, filters.filter(spec.commandLine()));
    }

    private static void choose(Set<Listing.Option> options, Listing.Option option, boolean wanted) {
        if (wanted) {
            options.add(option);
        }
    }
}
