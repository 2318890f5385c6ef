package dev.vwip.cli.bubble;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.cli.common.HostPort;
import dev.vwip.cli.common.TrustOption;
import dev.vwip.cli.common.UrlText;
import dev.vwip.net.Endpoint;
import dev.vwip.net.Tls;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.SecureAddress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** A bubble's certificate, its {@code mxps} address, and whom it believes. */
final class SecureOptions {
    @Option(
            names = "--listen-secure",
            paramLabel = "HOST:PORT",
            converter = HostPort.Text.class,
            description =
                    "Also take participants and links by mxps://, which is encrypted, at this UDP address. The port of"
                            + " a URL that gives none is 1254. Needs --certificate.")
    private @Nullable HostPort listen;

    @Option(
            names = "--certificate",
            paramLabel = "PEM",
            description =
                    "The bubble's certificate, followed by its issuers. It also makes --http serve HTTPS, and is shown to"
                            + " a neighbour that asks for one.")
    private @Nullable Path certificate;

    @Option(
            names = "--key",
            paramLabel = "PEM",
            description = "The certificate's private key: RSA or EC, with no passphrase.")
    private @Nullable Path key;

    @Option(
            names = "--secure-url",
            paramLabel = "URL",
            converter = UrlText.class,
            description =
                    "Where owners reach this bubble after a handover, as mxps://HOST:PORT, if not at --listen-secure.")
    private @Nullable MxpUrl publicUrl;

    @Option(
            names = "--trust-links",
            paramLabel = "PEM",
            description =
                    "Let only bubbles attach that come by mxps:// with this certificate, or one from this authority."
                            + " Their address then does not matter. May be repeated.")
    private List<Path> linkAuthorities = new ArrayList<>();

    @Mixin
    private TrustOption trust;

    /** {@code usedElsewhere} says whether HTTPS or a link has a use for a certificate. */
    void check(CommandLine command, boolean usedElsewhere) {
        require(command, (certificate == null) == (key == null), "--certificate and --key go together");
        require(command, listen == null || certificate != null, "--listen-secure needs --certificate and --key");
        require(
                command,
                certificate == null || listen != null || usedElsewhere,
                "--certificate encrypts nothing without --listen-secure, --http or an mxps:// link");
        require(command, linkAuthorities.isEmpty() || listen != null, "--trust-links needs --listen-secure");
        require(
                command,
                publicUrl == null || (publicUrl.secure() && listen != null),
                "--secure-url needs an mxps:// URL, and --listen-secure");
    }

    private static void require(CommandLine command, boolean met, String complaint) {
        if (!met) {
            throw new ParameterException(command, complaint);
        }
    }

    boolean hasCertificate() {
        return certificate != null;
    }

    /** Reads the files, and tells the bubble what its neighbours must show. */
    Tls configure(BubbleConfig config) throws IOException {
        config.certifiedLinks(!linkAuthorities.isEmpty());
        Tls tls = trust.read();
        for (Path authority : linkAuthorities) {
            tls = tls.trustingClients(authority);
        }
        return certificate == null || key == null ? tls : tls.presenting(certificate, key);
    }

    /** Takes the port, if one was asked for, and returns its URL with the host as it was typed. */
    Optional<MxpUrl> listen(Bubble bubble, Endpoint endpoint, int maxConnections) throws IOException {
        if (listen == null) {
            return Optional.empty();
        }
        SecureAddress bound = endpoint.listenSecure(listen.resolve(), maxConnections);
        bubble.announceSecure(publicUrl == null ? bound : (SecureAddress) publicUrl.resolve());
        return Optional.of(
                new MxpUrl(listen.host(), bound.getPort(), bubble.id().toString(), "", true));
    }

    boolean isOffLoopback() throws IOException {
        return listen != null && !listen.resolve().getAddress().isLoopbackAddress();
    }
}
