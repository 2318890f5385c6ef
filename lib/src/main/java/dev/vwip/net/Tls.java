package dev.vwip.net;

import dev.vwip.tls.CertificateCheck;
import dev.vwip.tls.TlsIdentity;
import dev.vwip.tls.TlsSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The certificates for {@code mxps://} and HTTPS: which this side believes, and which it shows. It is immutable. A file
 * that cannot be used throws {@link dev.vwip.io.BadInputException}, with the cause in its message.
 *
 * <pre>{@code
 * try (Network network = Network.open().tls(Tls.system().trusting(Path.of("certificate.pem")))) {
 *     Participant ada = network.join(MxpUrl.parse("mxps://localhost"), JoinOptions.as("ada"));
 * }
 * }</pre>
 */
public final class Tls {
    final TlsSettings settings;

    private Tls(TlsSettings settings) {
        this.settings = settings;
    }

    /** Believes the authorities that Java knows, and shows no certificate. */
    public static Tls system() {
        return new Tls(TlsSettings.SYSTEM);
    }

    /** Also believes a server that has one of this PEM file's certificates, or one that they vouch for. */
    public Tls trusting(Path pem) throws IOException {
        return new Tls(new TlsSettings(settings.identity(), with(settings.servers(), pem), settings.clients()));
    }

    /**
     * Has a server ask its clients for a certificate. One that shows none may connect. One that shows a certificate which
     * these files vouch for is {@linkplain dev.vwip.wire.SecureAddress#isCertified certified}, and any other is refused.
     */
    public Tls trustingClients(Path pem) throws IOException {
        return new Tls(new TlsSettings(settings.identity(), settings.servers(), with(settings.clients(), pem)));
    }

    /** Shows this certificate, followed in its file by its issuers: as a server, and as a client that is asked for one. */
    public Tls presenting(Path certificatePem, Path keyPem) throws IOException {
        return new Tls(
                new TlsSettings(TlsIdentity.read(certificatePem, keyPem), settings.servers(), settings.clients()));
    }

    /** Why peers would refuse the certificate that it shows, such as "expired at 2026-01-01T00:00:00Z". */
    public Optional<String> outOfDate() {
        return Optional.ofNullable(settings.identity())
                .flatMap(shown -> CertificateCheck.outOfDate(shown.certificate()));
    }

    private static List<X509Certificate> with(List<X509Certificate> known, Path pem) throws IOException {
        return Stream.concat(known.stream(), CertificateCheck.read(pem).stream())
                .toList();
    }
}
