package dev.vwip.capture.decode;

import dev.vwip.capture.ip.UdpDatagram;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reports what is wrong with single datagrams of one capture, without flooding the terminal. */
public final class ProblemReporter {
    static final int MAX_REPORTED = 100;

    private final Consumer<String> listener;
    private long count;

    public ProblemReporter(Consumer<String> listener) {
        this.listener = listener;
    }

    void report(MessageView message, @Nullable String problem) {
        report(message.packet().datagram(), message.type().name(), message.id(), problem);
    }

    void report(UdpDatagram datagram, String type, int id, @Nullable String problem) {
        report(datagram, type + " #" + Integer.toUnsignedString(id) + ": " + problem);
    }

    void report(UdpDatagram datagram, @Nullable String problem) {
        if (++count <= MAX_REPORTED) {
            listener.accept("packet " + datagram.number() + ": " + problem);
        } else if (count == MAX_REPORTED + 1) {
            listener.accept("further problems are only counted");
        }
    }
}
