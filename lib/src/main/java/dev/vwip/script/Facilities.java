package dev.vwip.script;

import dev.vwip.bubble.Bubble;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.wire.MxpUrl;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What a shell offers to a script beyond one participant. Futures may complete on any thread. */
public interface Facilities {
    /** Connects another participant to the host's bubble; completes when it is ready. */
    CompletableFuture<Participant> join(JoinOptions options, Optional<String> secret);

    /** The bubble, if it runs in this process. */
    Optional<Bubble> localBubble();

    /** The address of the local bubble's viewer, which may be started for the purpose; empty if there can be none. */
    default Optional<String> viewerUrl() {
        return Optional.empty();
    }

    /** Looks up a URL's host. */
    CompletableFuture<InetSocketAddress> resolve(MxpUrl url);

    /** Starts writing the traffic to a capture file. */
    void startRecording(Path file) throws IOException;

    /** Finishes the capture, and gives its file; empty if none was being written. */
    Optional<Path> stopRecording() throws IOException;

    /** Fetches what a property names from a bubble's asset address, and gives the file in the cache. */
    CompletableFuture<Path> fetch(String assetUrl, String value, boolean anyAddress);

    /** The way to the user. */
    Screen screen();
}
