package dev.vwip.testkit;

import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** A certificate and its key, as PEM files that are made for one test. */
public record TestCertificate(X509Bundle bundle, Path certificate, Path key) {
    /** For {@code localhost} and 127.0.0.1, and valid from yesterday until tomorrow. */
    public static CertificateBuilder localhost() {
        return unnamed().addSanDnsName("localhost").addSanIpAddress("127.0.0.1");
    }

    public static CertificateBuilder unnamed() {
        return new CertificateBuilder().subject("CN=test");
    }

    public static CertificateBuilder expired() {
        return localhost()
                .notBefore(Instant.parse("2020-01-01T00:00:00Z"))
                .notAfter(Instant.parse("2021-01-01T00:00:00Z"));
    }

    /** It signs itself, and may issue others. */
    public static TestCertificate selfSigned(Path folder, CertificateBuilder what) throws Exception {
        return write(folder, what.setIsCertificateAuthority(true).buildSelfSigned());
    }

    public TestCertificate issue(CertificateBuilder what) throws Exception {
        return write(certificate.getParent(), what.subject("CN=issued").buildIssuedBy(bundle));
    }

    private static TestCertificate write(Path folder, X509Bundle bundle) throws Exception {
        return new TestCertificate(
                bundle,
                Files.writeString(Files.createTempFile(folder, "certificate", ".pem"), bundle.getCertificatePathPEM()),
                Files.writeString(Files.createTempFile(folder, "key", ".pem"), bundle.getPrivateKeyPEM()));
    }
}
