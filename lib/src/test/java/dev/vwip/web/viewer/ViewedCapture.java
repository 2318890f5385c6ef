package dev.vwip.web.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vwip.asset.AssetStore;
import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.http.HttpReply;
import dev.vwip.testkit.TestFiles;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;

/** The viewer's pages for a capture, with no socket. */
final class ViewedCapture implements AutoCloseable {
    final WorldHistory history;
    private final CapturePages pages;

    ViewedCapture(String name) throws IOException {
        this(Files.readAllBytes(TestFiles.testdata(name)));
    }

    ViewedCapture(byte[] capture) throws IOException {
        history = WorldHistory.read(new ByteArrayInputStream(capture), new CaptureReader());
        pages = new CapturePages(history, "test", AssetStore.open(TestFiles.testdata("models")));
    }

    HttpReply get(String address) {
        return pages.get(new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, address));
    }

    String text(String address, int status) throws IOException {
        HttpReply reply = get(address);
        String text = ((ByteBuf) reply.body().open(false)).toString(UTF_8);
        assertThat(reply.head().status().code()).as(address + ": " + text).isEqualTo(status);
        return text;
    }

    JsonNode json(String address) throws IOException {
        return new ObjectMapper().readTree(text(address, 200));
    }

    @Override
    public void close() throws IOException {
        history.close();
    }
}
