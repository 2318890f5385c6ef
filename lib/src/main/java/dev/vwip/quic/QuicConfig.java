package dev.vwip.quic;

import dev.vwip.tls.CertificateCheck;
import dev.vwip.tls.TlsIdentity;
import dev.vwip.tls.TlsSettings;
import dev.vwip.wire.SecureAddress;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.ssl.ClientAuth;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The TLS contexts and the transport parameters of {@code mxps}. QUIC's native library is loaded at their first use. */
final class QuicConfig {
    private static final String ALPN = "mxp";

    /** Netty's default of 20 would push a full packet past a path of 1,280 bytes. */
    private static final int CONNECTION_ID_BYTES = 8;

    /** Flags, the connection id, the longest packet number, a DATAGRAM frame's type and length, and the tag. */
    static final int MAX_PACKET_BYTES = 1 + CONNECTION_ID_BYTES + 4 + 3 + SecureAddress.MAX_DATAGRAM_BYTES + 16;

    /** Netty's is off by default. It is longer than a session's, so that MXP decides when a peer has gone. */
    private static final int IDLE_SECONDS = 8;

    /**
     * Datagrams that wait for QUIC's congestion window. Netty drops any more without a word, so this is above what a session
     * sends at once; to MXP such a drop is a loss like any other.
     */
    private static final int SEND_QUEUE = 1024;

    /** Each datagram is read as its packet arrives, so this only has to hold one packet's. */
    private static final int RECEIVE_QUEUE = 64;

    private static final int INITIAL_WINDOW_PACKETS = 32;

    private final TlsSettings tls;
    private @Nullable QuicSslContext client;

    QuicConfig(TlsSettings tls) {
        this.tls = tls;
    }

    /** One context serves all of a program's connections. */
    synchronized QuicSslContext clientContext() throws IOException {
        if (client == null) {
            requireLibrary();
            QuicSslContextBuilder context = QuicSslContextBuilder.forClient()
                    .applicationProtocols(ALPN)
                    .endpointIdentificationAlgorithm("HTTPS")
                    .trustManager(CertificateCheck.ofSystemAnd(tls.servers()));
            TlsIdentity shown = tls.identity();
            client = (shown == null ? context : context.keyManager(shown.key(), null, shown.chain())).build();
        }
        return client;
    }

    QuicSslContext serverContext() throws IOException {
        requireLibrary();
        TlsIdentity shown = tls.requireIdentity();
        return QuicSslContextBuilder.forServer(shown.key(), null, shown.chain())
                .applicationProtocols(ALPN)
                .clientAuth(tls.clients().isEmpty() ? ClientAuth.NONE : ClientAuth.OPTIONAL)
                .trustManager(CertificateCheck.of(tls.clients()))
                .build();
    }

    /** A name that the server's certificate is valid for; empty if it lists none. */
    String serverName() {
        return tls.requireIdentity().name();
    }

    private static void requireLibrary() throws IOException {
        if (!Quic.isAvailable()) {
            throw new IOException("mxps needs Netty's QUIC library, which does not load on "
                    + System.getProperty("os.name") + " " + System.getProperty("os.arch") + ": "
                    + Quic.unavailabilityCause().getMessage());
        }
    }

    /** No streams are allowed, so a peer can make us hold nothing but datagrams. */
    static <B extends QuicCodecBuilder<B>> B tuned(B codec) {
        return codec.datagram(RECEIVE_QUEUE, SEND_QUEUE)
                .localConnectionIdLength(CONNECTION_ID_BYTES)
                .maxSendUdpPayloadSize(MAX_PACKET_BYTES)
                .maxRecvUdpPayloadSize(MAX_PACKET_BYTES)
                .initialCongestionWindowPackets(INITIAL_WINDOW_PACKETS)
                .maxIdleTimeout(IDLE_SECONDS, TimeUnit.SECONDS);
    }
}
