package dev.vwip.udp;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Netty puts a hardware address into its channels' ids, and warns on standard error when the host has none. Nothing here
 * reads those ids, so it is given a random one, unless the program has chosen its own.
 */
public final class ChannelIds {
    private static final String MACHINE = randomAddress();

    private ChannelIds() {}

    /** Call it before making a channel. */
    public static void prepare() {
        System.getProperties().putIfAbsent("io.netty.machineId", MACHINE);
    }

    private static String randomAddress() {
        byte[] bytes = new byte[8];
        ThreadLocalRandom.current().nextBytes(bytes);
        return HexFormat.ofDelimiter(":").formatHex(bytes);
    }
}
