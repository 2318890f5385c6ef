package dev.vwip.tls;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's check of a peer's certificate, in steps, so that a refusal can say in plain words which failed: its dates, who
 * vouches for it, or its name. The JDK alone would not look at the dates of a certificate that is trusted directly.
 */
public final class CertificateCheck extends X509ExtendedTrustManager {
    private static final String REFUSAL = CertificateCheck.class.getName();
    private static final int DNS_NAME = 2;
    private static final int IP_ADDRESS = 7;

    private interface Step {
        void run() throws CertificateException;
    }

    private final X509ExtendedTrustManager jdk;

    private CertificateCheck(X509ExtendedTrustManager jdk) {
        this.jdk = jdk;
    }

    /** Believes the system's authorities, and these certificates and authorities too. */
    public static CertificateCheck ofSystemAnd(List<X509Certificate> more) {
        return of(Stream.concat(Stream.of(manager(null).getAcceptedIssuers()), more.stream())
                .toList());
    }

    /** Believes only these certificates and authorities. */
    public static CertificateCheck of(List<X509Certificate> trusted) {
        try {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (X509Certificate certificate : trusted) {
                store.setCertificateEntry(Integer.toString(store.size()), certificate);
            }
            return new CertificateCheck(manager(store));
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private static X509ExtendedTrustManager manager(@Nullable KeyStore store) {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
            factory.init(store);
            return (X509ExtendedTrustManager) factory.getTrustManagers()[0];
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The certificates of a PEM file; at least one. */
    public static List<X509Certificate> read(Path file) throws IOException {
        return PemFile.read(file).certificates();
    }

    /** Why this check refused the engine's peer, if it did. The sentence starts with "its certificate". */
    public static Optional<String> refusal(SSLEngine engine) {
        return Optional.ofNullable((String) engine.getSession().getValue(REFUSAL));
    }

    /** What is wrong with a certificate's dates, such as "expired at 2026-01-01T00:00:00Z". */
    public static Optional<String> outOfDate(X509Certificate certificate) {
        try {
            certificate.checkValidity();
            return Optional.empty();
        } catch (CertificateExpiredException e) {
            return Optional.of("expired at " + certificate.getNotAfter().toInstant());
        } catch (CertificateNotYetValidException e) {
            return Optional.of(
                    "is not valid until " + certificate.getNotBefore().toInstant());
        }
    }

    /** The host names and IP addresses that a certificate lists. */
    static List<String> names(X509Certificate certificate) {
        try {
            return Stream.ofNullable(certificate.getSubjectAlternativeNames())
                    .flatMap(Collection::stream)
                    .filter(name -> List.of(DNS_NAME, IP_ADDRESS).contains(name.get(0)))
                    .map(name -> name.get(1).toString())
                    .toList();
        } catch (CertificateParsingException e) {
            return List.of();
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String kind, SSLEngine engine) throws CertificateException {
        checkChain(chain, engine, () -> jdk.checkServerTrusted(chain, kind));
        try {
            jdk.checkServerTrusted(chain, kind, engine);
        } catch (CertificateException e) {
            List<String> names = names(chain[0]);
            String host = engine.getHandshakeSession().getPeerHost();
            throw refuse(
                    engine,
                    names.isEmpty()
                            ? "does not name " + host + " in a subjectAltName"
                            : "is for " + String.join(", ", names) + ", not for " + host,
                    e);
        }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String kind, SSLEngine engine) throws CertificateException {
        checkChain(chain, engine, () -> jdk.checkClientTrusted(chain, kind));
    }

    private static void checkChain(X509Certificate[] chain, SSLEngine engine, Step vouchedFor)
            throws CertificateException {
        Optional<String> late = outOfDate(chain[0]);
        if (late.isPresent()) {
            throw refuse(engine, late.get(), null);
        }
        try {
            vouchedFor.run();
        } catch (CertificateException e) {
            String issuer = chain[chain.length - 1].getIssuerX500Principal().getName();
            throw refuse(
                    engine,
                    e.getCause() instanceof CertPathBuilderException
                            ? "is not trusted: its issuer, " + issuer + ", is not known here"
                            : "is not trusted: " + e.getMessage(),
                    e);
        }
    }

    private static CertificateException refuse(SSLEngine engine, String why, @Nullable Throwable cause) {
        engine.getHandshakeSession().putValue(REFUSAL, "its certificate " + why);
        return new CertificateException("its certificate " + why, cause);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return jdk.getAcceptedIssuers();
    }

    // Netty and the JDK's HTTP client always give an engine, so the four below refuse whoever would skip the checks
    // above.

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String kind) throws CertificateException {
        throw new CertificateException("an SSLEngine is needed");
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String kind) throws CertificateException {
        checkServerTrusted(chain, kind);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String kind, Socket socket) throws CertificateException {
        checkServerTrusted(chain, kind);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String kind, Socket socket) throws CertificateException {
        checkServerTrusted(chain, kind);
    }
}
