package dev.vwip.web;

import dev.vwip.bubble.Bubble;
import dev.vwip.http.HttpReply;
import dev.vwip.wire.Ids;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;

/** Serves a decoder table. Its fingerprint is a hash of it, so it may be cached for ever. */
final class SchemaPage {
    static final String PATH = "/schemas/";

    private SchemaPage() {}

    static HttpReply get(Bubble bubble, String fingerprint) {
        return Ids.parse(fingerprint)
                .flatMap(bubble::table)
                .map(table -> HttpReply.written("application/octet-stream", out -> out.write(table.toBytes()))
                        .with(HttpHeaderNames.CACHE_CONTROL, "public, max-age=31536000, immutable"))
                .orElseGet(() -> HttpReply.text(HttpResponseStatus.NOT_FOUND, "no table here has that fingerprint"));
    }
}
