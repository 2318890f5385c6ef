package dev.vwip.tls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** One PEM file, as what is trusted, and as both a certificate and its key. */
public final class PemFuzzer {
    private PemFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        var unused = isAnIdentity(data);
    }

    static boolean isAnIdentity(byte[] data) throws IOException {
        Path file = Files.write(Files.createTempFile("fuzz", ".pem"), data);
        try {
            assertThat(CertificateCheck.of(CertificateCheck.read(file)).getAcceptedIssuers())
                    .isNotEmpty();
            assertThat(TlsIdentity.read(file, file).name()).doesNotContain("*");
            return true;
        } catch (BadInputException expected) {
            assertThat(expected).hasMessageStartingWith(file.toString());
            return false;
        } finally {
            Files.delete(file);
        }
    }
}
