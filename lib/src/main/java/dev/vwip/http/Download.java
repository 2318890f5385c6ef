package dev.vwip.http;

import dev.vwip.io.BadInputException;
import dev.vwip.tls.CertificateCheck;
import dev.vwip.tls.TlsSettings;
import dev.vwip.udp.RealClock;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;

/** One HTTP GET, bounded in size and time. */
public final class Download implements Closeable {
    private static final Pattern SHA_256 = Pattern.compile("(?:^|,)\\s*sha-256=:([A-Za-z0-9+/]{43})=?:");

    private final URI address;
    private final long deadlineNanos;
    private final HttpResponse<InputStream> response;

    public static HttpClient client(TlsSettings tls) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {CertificateCheck.ofSystemAnd(tls.servers())}, null);
            return HttpClient.newBuilder().sslContext(context).build();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Asks, and waits for the headers of the answer. */
    public Download(HttpClient client, URI address, long deadlineNanos) throws IOException {
        this.address = address;
        this.deadlineNanos = deadlineNanos;
        this.response = send(client, address, deadlineNanos);
    }

    public Optional<String> redirect() {
        return response.headers().firstValue("Location").filter(location -> response.statusCode() / 100 == 3);
    }

    /**
     * Fails unless content follows, and returns its SHA-256 in hexadecimal if the server states one. That takes a
     * Repr-Digest (RFC 9530): an ETag is opaque, whatever it looks like.
     */
    public Optional<String> statedSha256() throws IOException {
        if (response.statusCode() != 200) {
            throw new IOException(
                    address + (response.statusCode() == 404 ? ": no such asset" : ": HTTP " + response.statusCode()));
        }
        return SHA_256.matcher(String.join(",", response.headers().allValues("Repr-Digest")))
                .results()
                .findFirst()
                .map(found -> HexFormat.of().formatHex(Base64.getDecoder().decode(found.group(1))));
    }

    @Override
    public void close() throws IOException {
        response.body().close();
    }

    private static HttpResponse<InputStream> send(HttpClient client, URI address, long deadlineNanos)
            throws IOException {
        HttpRequest request = HttpRequest.newBuilder(address)
                .version(HttpClient.Version.HTTP_1_1)
                .timeout(Duration.ofNanos(Math.max(1, deadlineNanos - RealClock.nowNanos())))
                .build();
        try {
            return client.send(request, HttpResponse.BodyHandlers.ofInputStream());
        } catch (HttpTimeoutException e) {
            throw new IOException(address + ": no answer in time", e);
        } catch (ConnectException e) {
            throw new IOException(address + ": cannot connect", e);
        } catch (IOException | IllegalArgumentException e) {
            throw new IOException(address + ": " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(address + ": interrupted");
        }
    }

    public void save(Path file, long maxBytes) throws IOException {
        copy(() -> Files.newOutputStream(file), maxBytes);
    }

    public byte[] bytes(int maxBytes) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        copy(() -> content, maxBytes);
        return content.toByteArray();
    }

    /** A request's own timeout ends with the headers, so a timer closes a body that stalls. */
    private void copy(IOSupplier<OutputStream> target, long maxBytes) throws IOException {
        requireSmall(response.headers().firstValueAsLong("Content-Length").orElse(0), maxBytes);
        InputStream body = response.body();
        CompletableFuture<Boolean> late = new CompletableFuture<Boolean>()
                .completeOnTimeout(true, deadlineNanos - RealClock.nowNanos(), TimeUnit.NANOSECONDS);
        CompletableFuture<Void> unused = late.thenRun(() -> IOUtils.closeQuietly(body));
        try (OutputStream out = target.get()) {
            requireSmall(IOUtils.copyLarge(body, out, 0, Math.max(maxBytes, maxBytes + 1)), maxBytes);
        } catch (IOException e) {
            throw new IOException(address + (late.isDone() ? ": not received in time" : ": " + reason(e)), e);
        } finally {
            late.cancel(false);
        }
    }

    private static String reason(IOException failure) {
        return failure.getCause() == null ? String.valueOf(failure.getMessage()) : "the transfer broke off";
    }

    private void requireSmall(long size, long maxBytes) {
        if (size > maxBytes) {
            throw new BadInputException(address + ": larger than the limit of " + maxBytes + " bytes");
        }
    }
}
