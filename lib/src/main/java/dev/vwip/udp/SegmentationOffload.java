package dev.vwip.udp;

import io.netty.channel.unix.Errors.NativeIoException;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Which peers a socket sends to with UDP segmentation offload: all but those whose path has refused it. Its threads share this. */
final class SegmentationOffload {
    /** EIO from a device without checksum offload; EINVAL or EMSGSIZE from a path with a smaller MTU. */
    private static final Set<Integer> REFUSALS = Set.of(-5, -22, -90);

    private static final int MAX_REFUSED = 1 << 16;

    private final boolean available;
    private final Consumer<String> log;
    private final Set<InetSocketAddress> refused = new LinkedHashSet<>();
    private volatile long refusals;

    SegmentationOffload(boolean available, Consumer<String> log) {
        this.available = available;
        this.log = log;
    }

    boolean reaches(InetSocketAddress peer) {
        return available && (refusals == 0 || !isRefused(peer));
    }

    private synchronized boolean isRefused(InetSocketAddress peer) {
        return refused.contains(peer);
    }

    /** Takes the outcome of a segmented send. A device may refuse every peer, so the log has the 1st, 2nd, 4th and so on. */
    void sent(InetSocketAddress peer, @Nullable Throwable failure) {
        if (failure instanceof NativeIoException error && REFUSALS.contains(error.expectedErr())) {
            refuse(peer, error);
        }
    }

    private synchronized void refuse(InetSocketAddress peer, NativeIoException error) {
        if (refused.add(peer)) {
            if (refused.size() > MAX_REFUSED) {
                refused.remove(refused.iterator().next());
            }
            if (Long.bitCount(++refusals) == 1) {
                log.accept("segmentation offload is off for " + NetUtil.toSocketAddressString(peer) + " (" + refusals
                        + " so far): " + UdpSocket.reason(error));
            }
        }
    }
}
