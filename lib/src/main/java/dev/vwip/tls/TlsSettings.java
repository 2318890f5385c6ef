package dev.vwip.tls;

import java.security.cert.X509Certificate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one side shows and believes.
 *
 * @param servers believed of a server, besides the system's authorities
 * @param clients believed of a client, and nothing else is. With none, no client is asked for a certificate
 */
public record TlsSettings(
        @Nullable TlsIdentity identity, List<X509Certificate> servers, List<X509Certificate> clients) {
    public static final TlsSettings SYSTEM = new TlsSettings(null, List.of(), List.of());

    /** What a server shows. */
    public TlsIdentity requireIdentity() {
        if (identity == null) {
            throw new IllegalStateException("a server needs a certificate and its key; see Tls.presenting");
        }
        return identity;
    }
}
