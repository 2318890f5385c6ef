package dev.vwip.tls;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.io.BadInputException;
import dev.vwip.testkit.Mutations;
import dev.vwip.testkit.TestCertificate;
import dev.vwip.testkit.TestFiles;
import io.netty.pkitesting.CertificateBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsIdentityTest {
    @TempDir
    Path scratch;

    private TestCertificate own;
    private String certificate;
    private String key;

    @BeforeEach
    void make() throws Exception {
        own = TestCertificate.selfSigned(scratch, TestCertificate.localhost());
        certificate = Files.readString(own.certificate());
        key = Files.readString(own.key());
    }

    private Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(scratch, "typed", ".pem"), text);
    }

    private void openssl(String words) throws Exception {
        List<String> command = Stream.concat(Stream.of(TestFiles.program("openssl")), Stream.of(words.split(" ")))
                .toList();
        Process process = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .start();
        List<String> said = process.inputReader().lines().toList();
        assertThat(process.waitFor()).as("%s", said).isZero();
    }

    private static void assertRefused(Path certificate, Path key, String message) {
        assertThatThrownBy(() -> TlsIdentity.read(certificate, key))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void aFileAsPeopleSaveItReadsAsACleanOne() throws IOException {
        String both = key + certificate;
        for (Path file : List.of(
                file(both),
                file("\ufeff" + both.replace("\r", "").replace("\n", "\r\n")),
                file("Bag Attributes\n  subject=é\n" + both.replace("\n", " \n    ") + "\n\nthe end"),
                file(both.replaceAll("\\R", "")),
                Files.writeString(scratch.resolve("wide.pem"), both, UTF_16))) {
            TlsIdentity read = TlsIdentity.read(file, file);
            assertThat(read.certificate()).isEqualTo(own.bundle().getCertificate());
            assertThat(read.name()).isEqualTo("localhost");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ecparam -name prime256v1 -genkey -out key.pem",
                "ecparam -name secp384r1 -genkey -noout -out key.pem",
                "genpkey -algorithm RSA -out key.pem",
                "genrsa -traditional -out key.pem"
            })
    void opensslsKeysAreRead(String making) throws Exception {
        openssl(making);
        openssl("req -x509 -key key.pem -subj /CN=x -addext subjectAltName=DNS:*.example.org -out certificate.pem");

        assertThat(TlsIdentity.read(scratch.resolve("certificate.pem"), scratch.resolve("key.pem"))
                        .name())
                .isEqualTo("bubble.example.org");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " -traditional"})
    void aPassphraseIsNamedAsTheCause(String form) throws Exception {
        openssl("pkey -in " + own.key().getFileName() + " -aes128 -passout pass:word -out locked.pem" + form);

        assertRefused(
                own.certificate(),
                scratch.resolve("locked.pem"),
                scratch.resolve("locked.pem") + ": the key has a passphrase");
    }

    @Test
    void aWrongKeyIsNamed() throws Exception {
        for (var other : List.of(
                TestCertificate.localhost(),
                TestCertificate.localhost().rsa2048(),
                TestCertificate.localhost().algorithm(CertificateBuilder.Algorithm.ecp384))) {
            Path wrong = TestCertificate.selfSigned(scratch, other).key();
            assertRefused(
                    own.certificate(), wrong, wrong + " is not the key of the certificate in " + own.certificate());
        }
        TestCertificate edwards = TestCertificate.selfSigned(
                scratch, TestCertificate.localhost().algorithm(CertificateBuilder.Algorithm.ed25519));
        assertRefused(edwards.certificate(), edwards.key(), edwards.certificate() + ": its key is EdDSA");
    }

    @Test
    void aWrongOrDamagedFileIsNamedWithItsFault() throws Exception {
        assertRefused(
                own.key(), own.certificate(), own.key() + ": it holds no certificate; its first block is PRIVATE KEY");
        assertRefused(own.certificate(), own.certificate(), own.certificate() + ": it holds no private key");
        assertFault(file(""), "the file is empty");
        assertFault(
                Files.write(
                        scratch.resolve("a.der"), own.bundle().getCertificate().getEncoded()),
                "not a PEM file");
        assertFault(file(certificate + certificate.substring(0, 200)), "it is cut short");
        assertFault(file(certificate.substring(0, 200) + certificate), "it is cut short");
        assertFault(file(certificate.replace("MII", "M?I")), "its CERTIFICATE is damaged");
        assertFault(file(certificate.replace("MII", "AAA")), "certificate 1 is damaged");
        assertFault(file(" ".repeat(5 << 20)), "a PEM file may have 4 MiB at most");
    }

    @ParameterizedTest
    @ValueSource(strings = {"----BEGIN ", "\u2014\u2013BEGIN ", "----- BEGIN ", "-----BEGIN\u00a0", ""})
    void aCertificateWithADamagedFirstLineIsNotPassedOver(String start) throws IOException {
        String damaged = certificate.replace("-----BEGIN ", start);
        for (Path file : List.of(file(certificate + damaged), file(damaged + certificate), file(damaged))) {
            assertThatThrownBy(() -> CertificateCheck.read(file))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageMatching(".*pem:\\d+: a BEGIN line is damaged or missing.*");
        }
    }

    @Test
    void aChainInTheWrongOrderIsExplained() throws Exception {
        TestCertificate issued = own.issue(TestCertificate.localhost());
        Path reversed = file(certificate + Files.readString(issued.certificate()));

        assertRefused(reversed, issued.key(), reversed + ": certificate 2 did not issue certificate 1");
    }

    @Test
    void aDamagedFileIsReadOrRefusedByName() throws IOException {
        int read = 0;
        for (byte[] mutant : Mutations.of((key + certificate).getBytes(UTF_8), 200)) {
            read += PemFuzzer.isAnIdentity(mutant) ? 1 : 0;
        }
        assertThat(read).isBetween(1, 150);
    }

    private void assertFault(Path file, String fault) {
        assertRefused(file, own.key(), file + ": " + fault);
    }
}
