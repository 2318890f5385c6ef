package dev.vwip.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.channel.DefaultFileRegion;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.stream.ChunkedStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;

/** The answer to a GET: its head, and a body that Netty can write. */
public record HttpReply(HttpResponse head, Body body) {
    /** Gives what Netty is to write. The kernel can send a file by itself, unless it has to be encrypted. */
    public interface Body {
        Object open(boolean encrypted) throws IOException;
    }

    /** Writes a page. */
    public interface Content {
        void writeTo(ByteArrayOutputStream out) throws IOException;
    }

    public static HttpReply written(String contentType, Content content) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try {
            content.writeTo(body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return of(HttpResponseStatus.OK, contentType, body.toByteArray());
    }

    /** A file of the jar, which lies beside a class. */
    public static HttpReply resource(Class<?> beside, String name, String contentType) {
        return written(contentType, out -> IOUtils.copy(beside.getResource(name), out));
    }

    private static HttpReply of(HttpResponseStatus status, String contentType, byte[] body) {
        return new HttpReply(head(status, contentType, body.length), encrypted -> Unpooled.wrappedBuffer(body));
    }

    public static HttpReply text(HttpResponseStatus status, String line) {
        return of(status, "text/plain; charset=utf-8", (line + "\n").getBytes(UTF_8));
    }

    /** A browser is never to run a file, so all have the same inert type. */
    public static HttpReply file(Path file, long size) {
        return new HttpReply(
                head(HttpResponseStatus.OK, "application/octet-stream", size),
                encrypted -> encrypted
                        ? new ChunkedStream(BoundedInputStream.builder()
                                .setPath(file)
                                .setMaxCount(size)
                                .get())
                        : new DefaultFileRegion(file.toFile(), 0, size));
    }

    public static HttpReply notModified() {
        return new HttpReply(
                new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.NOT_MODIFIED),
                encrypted -> Unpooled.EMPTY_BUFFER);
    }

    public HttpReply with(CharSequence header, String value) {
        head.headers().set(header, value);
        return this;
    }

    private static HttpResponse head(HttpResponseStatus status, String contentType, long length) {
        HttpResponse head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, status);
        head.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, contentType)
                .set(HttpHeaderNames.CONTENT_LENGTH, length)
                .set(HttpHeaderNames.CACHE_CONTROL, "no-store")
                .set("x-content-type-options", "nosniff");
        return head;
    }
}
