package dev.vwip.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.schema.Document;

/** Starts the XML parser and JAXB on another core, while picocli reads the command line. They take about as long. */
final class XmlWarmUp extends Thread {
    XmlWarmUp() {
        super("vwip-warm-up");
        setDaemon(true);
    }

    /** Whether the arguments are those of a schema command that is likely to read XML. */
    static boolean helps(String... args) {
        return args.length > 2 && args[0].equals("schema") && !args[2].endsWith(".vwt");
    }

    @Override
    public void run() {
        String property = "<property nid='1'><name>a</name><type min='0' max='1' step='1'>range</type></property>";
        String schema = "<vwipschema target='entity' version='1.0'><optional>" + property + "</optional></vwipschema>";
        Document.parse("", schema.getBytes(UTF_8));
    }
}
