package dev.vwip.load.bots;

import dev.vwip.load.Group;
import dev.vwip.load.Platform;
import dev.vwip.load.gateway.GatewaySite;
import dev.vwip.load.scenario.BubbleUrl;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;

/** One of a run's ways into the bubble, and what the bubble has said there. */
final class Entrance {
    /** What the bubble said when it last let somebody in. */
    record Welcome(float range, float perceptionRange, boolean extended) {}

    final BubbleUrl url;
    final InetSocketAddress address;
    final @Nullable GatewaySite gateway;
    volatile @Nullable Welcome welcome;
    volatile @Nullable Throwable joinFailure;
    volatile boolean anyJoined;

    Entrance(Platform platform, BubbleUrl url) throws UnknownHostException {
        this.url = url;
        address = url.mxp().resolve();
        gateway = url.gateway() == null ? null : new GatewaySite(platform, url);
    }

    /** Whether a group only walks, with bare avatars and within the bubble's range, so that nobody will hand it to a neighbour. */
    boolean staysHome(Group group) {
        Welcome known = welcome;
        return known != null
                && gateway == null
                && group.script() == null
                && group.persona().schema() == null
                && group.center().distance(Vec3.ZERO) + group.area() / Math.sqrt(2) < known.range();
    }

    /** Throws the failure of a join, if none has succeeded here. */
    void checkReachable() throws IOException {
        Throwable failure = anyJoined ? null : joinFailure;
        if (failure instanceof IOException silence) {
            throw silence;
        } else if (failure instanceof RuntimeException refusal) {
            throw refusal;
        }
    }
}
