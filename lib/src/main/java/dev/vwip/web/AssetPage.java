package dev.vwip.web;

import dev.vwip.asset.Asset;
import dev.vwip.asset.AssetStore;
import dev.vwip.asset.hash.ContentHash;
import dev.vwip.http.HttpReply;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Base64;
import java.util.HexFormat;

/** Serves an asset by hash, which may be cached for ever, or by name, which must be checked on each use. */
final class AssetPage {
    private AssetPage() {}

    static HttpReply get(AssetStore store, String hashOrName, HttpHeaders request) {
        boolean byHash = ContentHash.parse(hashOrName).isPresent();
        return store.find(hashOrName)
                .map(asset -> reply(asset, request)
                        .with(
                                HttpHeaderNames.CACHE_CONTROL,
                                byHash ? "public, max-age=31536000, immutable" : "no-cache"))
                .orElseGet(() -> HttpReply.text(HttpResponseStatus.NOT_FOUND, "no such asset"));
    }

    private static HttpReply reply(Asset asset, HttpHeaders request) {
        String tag = '"' + asset.sha256() + '"';
        String digest = Base64.getEncoder().encodeToString(HexFormat.of().parseHex(asset.sha256()));
        boolean current = request.getAll(HttpHeaderNames.IF_NONE_MATCH).stream()
                .anyMatch(held -> held.equals("*") || held.contains(tag));
        return (current ? HttpReply.notModified() : HttpReply.file(asset.file(), asset.size()))
                .with(HttpHeaderNames.ETAG, tag)
                .with("repr-digest", "sha-256=:" + digest + ":");
    }
}
