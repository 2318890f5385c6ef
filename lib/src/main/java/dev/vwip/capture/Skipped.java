package dev.vwip.capture;

import static dev.vwip.io.text.Plural.counted;

/** Why a part of a capture gave no message. */
public enum Skipped {
    NOT_IP("foreign packet", " (not IP)"),
    TCP("foreign packet", " (TCP)"),
    ICMP("foreign packet", " (ICMP)"),
    OTHER_IP("foreign packet", " (other IP)"),
    OTHER_UDP("foreign packet", " (UDP, not MXP)"),
    BAD_HEADER("foreign packet", " (bad IP or UDP header)"),
    UNKNOWN_LINK("packet", " of an unknown link type"),
    SNAPPED("snapped packet", ""),
    INCOMPLETE_FRAGMENT("incomplete IP fragment", ""),
    INCOMPLETE_MESSAGE("incomplete message", ""),
    BAD_DATAGRAM("bad datagram", ""),
    BAD_MESSAGE("bad message", ""),
    /** A short movement whose object's earlier pose is not in the capture, or that came after a later one. */
    UNPLACED_MOVEMENT("movement", " with no earlier pose");

    private final String noun;
    private final String detail;

    Skipped(String noun, String detail) {
        this.noun = noun;
        this.detail = detail;
    }

    String describe(long count) {
        return counted(count, noun) + detail;
    }
}
