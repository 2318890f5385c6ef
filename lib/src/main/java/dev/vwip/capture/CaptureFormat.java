package dev.vwip.capture;

import java.nio.file.Path;
import java.util.Locale;

/** The kinds of file that can be written. */
public enum CaptureFormat {
    PCAP,
    PCAPNG,
    /** One bare datagram. */
    DAT;

    /** The format that a file's name asks for; pcap where it names none. */
    public static CaptureFormat of(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return name.endsWith(".pcapng") ? PCAPNG : name.endsWith(".dat") ? DAT : PCAP;
    }
}
