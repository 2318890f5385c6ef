package dev.vwip.tls;

import dev.vwip.io.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A certificate, those that vouch for it, and its private key. */
public final class TlsIdentity {
    /** The kinds of key that Netty's QUIC can use, and a signature of each. */
    private static final Map<String, String> SIGNATURES = Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA");

    private final List<X509Certificate> chain;
    private final PrivateKey key;

    private TlsIdentity(List<X509Certificate> chain, PrivateKey key) {
        this.chain = chain;
        this.key = key;
    }

    /** Throws {@link BadInputException} unless the key is that of the file's first certificate. */
    public static TlsIdentity read(Path certificateFile, Path keyFile) throws IOException {
        List<X509Certificate> chain = PemFile.read(certificateFile).certificates();
        PublicKey owner = chain.get(0).getPublicKey();
        if (!SIGNATURES.containsKey(owner.getAlgorithm())) {
            throw new BadInputException(certificateFile + ": its key is " + owner.getAlgorithm()
                    + ", and only RSA and EC keys can be used");
        }
        for (int i = 1; i < chain.size(); i++) {
            if (!chain.get(i - 1).getIssuerX500Principal().equals(chain.get(i).getSubjectX500Principal())) {
                throw new BadInputException(certificateFile + ": certificate " + (i + 1) + " did not issue certificate "
                        + i + "; put the host's own first, and each issuer after it");
            }
        }
        try {
            PrivateKey key = KeyFactory.getInstance(owner.getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(pkcs8(PemFile.read(keyFile), owner)));
            requirePair(key, owner);
            return new TlsIdentity(chain, key);
        } catch (GeneralSecurityException e) {
            throw new BadInputException(keyFile + " is not the key of the certificate in " + certificateFile, e);
        }
    }

    private static byte[] pkcs8(PemFile file, PublicKey owner) {
        PemFile.Block block = file.find("PRIVATE KEY", "private key").get(0);
        if (block.label().startsWith("ENCRYPTED") || block.body().contains("Proc-Type:")) {
            throw new BadInputException(file.path() + ": the key has a passphrase; `openssl pkey -in " + file.path()
                    + " -out NEW.pem` writes it without");
        }
        return block.label().equals("PRIVATE KEY") ? file.bytes(block) : enclose(file.bytes(block), owner.getEncoded());
    }

    /**
     * The JDK reads only PKCS #8, and many tools write a bare RSA or EC key. PKCS #8 is that key after a version and the
     * algorithm, which is also the first item of the public key's SEQUENCE.
     */
    private static byte[] enclose(byte[] bareKey, byte[] publicKey) {
        int algorithmAt = publicKey[1] < 0 ? 2 + (publicKey[1] & 0x7f) : 2;
        byte[] algorithm = Arrays.copyOfRange(publicKey, algorithmAt, algorithmAt + 2 + publicKey[algorithmAt + 1]);
        return der(0x30, der(0x02, new byte[1]), algorithm, der(0x04, bareKey));
    }

    private static byte[] der(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xff) {
            out.write(0x82);
            out.write(length >> 8);
        } else if (length > 0x7f) {
            out.write(0x81);
        }
        out.write(length);
        Arrays.stream(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }

    private static void requirePair(PrivateKey key, PublicKey owner) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(SIGNATURES.get(owner.getAlgorithm()));
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(owner);
        if (!signature.verify(signed)) {
            throw new SignatureException();
        }
    }

    public X509Certificate certificate() {
        return chain.get(0);
    }

    public X509Certificate[] chain() {
        return chain.toArray(new X509Certificate[0]);
    }

    public PrivateKey key() {
        return key;
    }

    /** A name that the certificate is valid for; empty if it has none. Any label will do for a wildcard. */
    public String name() {
        return CertificateCheck.names(certificate()).stream()
                .findFirst()
                .orElse("")
                .replace("*", "bubble");
    }
}
