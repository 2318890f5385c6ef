package dev.vwip.net;

import dev.vwip.io.BadInputException;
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
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;

/** One HTTP GET into a file, bounded in size and time. */
record Download(URI address, Path file, long maxBytes) {
    /** Returns where the server redirects to, or nothing once the file is written. */
    Optional<String> run(HttpClient client, long deadlineNanos) throws IOException {
        HttpResponse<InputStream> response = send(client, deadlineNanos);
        try (InputStream body = response.body()) {
            Optional<String> location = response.headers().firstValue("Location");
            if (response.statusCode() / 100 == 3 && location.isPresent()) {
                return location;
            }
            if (response.statusCode() != 200) {
                throw new IOException(address
                        + (response.statusCode() == 404 ? ": no such asset" : ": HTTP " + response.statusCode()));
            }
            requireSmall(response.headers().firstValueAsLong("Content-Length").orElse(0));
            save(body, deadlineNanos);
            return Optional.empty();
        }
    }

    private HttpResponse<InputStream> send(HttpClient client, long deadlineNanos) throws IOException {
        HttpRequest request = HttpRequest.newBuilder(address)
                .version(HttpClient.Version.HTTP_1_1)
                .timeout(Duration.ofNanos(Math.max(1, deadlineNanos - System.nanoTime())))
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

    /** A request's own timeout ends with the headers, so a timer closes a body that stalls. */
    private void save(InputStream body, long deadlineNanos) throws IOException {
        CompletableFuture<Boolean> late = new CompletableFuture<Boolean>()
                .completeOnTimeout(true, deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
        CompletableFuture<Void> unused = late.thenRun(() -> IOUtils.closeQuietly(body));
        try (OutputStream out = Files.newOutputStream(file)) {
            requireSmall(IOUtils.copyLarge(body, out, 0, Math.max(maxBytes, maxBytes + 1)));
        } catch (IOException e) {
            throw new IOException(address + (late.isDone() ? ": not received in time" : ": " + reason(e)), e);
        } finally {
            late.cancel(false);
        }
    }

    private static String reason(IOException failure) {
        return failure.getCause() == null ? String.valueOf(failure.getMessage()) : "the transfer broke off";
    }

    private void requireSmall(long size) {
        if (size > maxBytes) {
            throw new BadInputException(address + ": larger than the limit of " + maxBytes + " bytes");
        }
    }
}
