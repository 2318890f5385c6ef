package dev.vwip.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.schema.Document;

/** Starts the XML parser and JAXB on another core, while picocli reads the command line. They take about as long. */
final class XmlWarmUp extends Thread {
    XmlWarmUp() {
        super("vwip-warm-up");
        setDaemon(true);
    }

    @Override
    public void run() {
        Document.parse("", "<vwipschema><required><property nid='1'/></required></vwipschema>".getBytes(UTF_8));
    }
}
