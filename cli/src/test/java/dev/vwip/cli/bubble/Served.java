package dev.vwip.cli.bubble;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.Release;
import dev.vwip.wire.MxpUrl;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** {@code vwip bubble serve} as a process, on a free port of loopback. */
final class Served implements AutoCloseable {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final MxpUrl url;
    final URI http;
    final String secure;
    private final Process process;
    private final Path log = Files.createTempFile("bubble", ".log");

    Served(Object... options) throws IOException {
        this(Release.TODAY, options);
    }

    Served(Release release, Object[] options) throws IOException {
        this(release.process(arguments(options)));
    }

    static Object[] arguments(Object... options) {
        return Stream.concat(Stream.of("bubble", "serve", "--listen", "127.0.0.1:0"), Stream.of(options))
                .toArray();
    }

    Served(ProcessBuilder command) throws IOException {
        process = command.redirectError(log.toFile()).start();
        BufferedReader out = process.inputReader(UTF_8);
        String first = out.readLine();
        assertThat(first).as(log()).matches("listening mxp://127\\.0\\.0\\.1:\\d+/[-0-9a-f]{36}");
        url = MxpUrl.parse(first.replace("listening ", ""));
        http = URI.create(command.command().contains("--http") ? out.readLine().replace("serving ", "") : "");
        secure = command.command().contains("--listen-secure") ? out.readLine().replace("listening ", "") : "";
    }

    HttpResponse<String> get(String path, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(http.resolve(path));
        return CLIENT.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString());
    }

    String log() throws IOException {
        return Files.readString(log);
    }

    /** Sends SIGTERM, and returns the exit status. */
    int stop() throws InterruptedException {
        process.toHandle().destroy();
        assertThat(process.waitFor(60, TimeUnit.SECONDS)).isTrue();
        return process.exitValue();
    }

    /** Sends SIGKILL, and waits for the end. */
    void kill() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    /** Asks until the answer is as wanted, for a minute at most. */
    static <T> T eventually(Callable<T> ask, Predicate<T> wanted) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
        T answer = ask.call();
        while (!wanted.test(answer) && System.nanoTime() < deadline) {
            Thread.sleep(20);
            answer = ask.call();
        }
        assertThat(answer).matches(wanted);
        return answer;
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly();
        Files.delete(log);
    }
}
