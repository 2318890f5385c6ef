package dev.vwip.web.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.vwip.asset.Asset;
import dev.vwip.asset.AssetStore;
import dev.vwip.blat.Blat;
import dev.vwip.http.HttpReply;
import dev.vwip.io.BadInputException;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Serves a BLAT asset as binary glTF. */
final class ModelPage {
    /** A model is held in the heap while it is converted, and a bubble lives in the same one. */
    private static final int MAX_MIB = 8;

    private final @Nullable AssetStore assets;

    ModelPage(@Nullable AssetStore assets) {
        this.assets = assets;
    }

    HttpReply get(String hashOrName, HttpHeaders request) {
        if (assets == null) {
            return HttpReply.text(HttpResponseStatus.NOT_FOUND, "meshes are shown with --assets DIR");
        }
        Asset asset = assets.find(hashOrName).orElse(null);
        if (asset == null) {
            return HttpReply.text(HttpResponseStatus.NOT_FOUND, "it is not among the assets");
        }
        if (asset.size() > MAX_MIB << 20) {
            return HttpReply.text(HttpResponseStatus.UNPROCESSABLE_ENTITY, "it is larger than " + MAX_MIB + " MiB");
        }
        String tag = '"' + asset.sha256() + '"';
        try {
            return (tag.equals(request.get(HttpHeaderNames.IF_NONE_MATCH))
                            ? HttpReply.notModified().with(HttpHeaderNames.ETAG, tag)
                            : convert(asset, hashOrName, tag))
                    .with(HttpHeaderNames.CACHE_CONTROL, "no-cache");
        } catch (BadInputException e) {
            return HttpReply.text(HttpResponseStatus.UNPROCESSABLE_ENTITY, String.valueOf(e.getMessage()));
        }
    }

    /** One at a time, for the heap's sake. A model that lacks a texture gets no tag, so it is not kept once that is there. */
    private synchronized HttpReply convert(Asset asset, String name, String tag) {
        List<String> texturesLeftOut = new ArrayList<>();
        Path folder = requireNonNull(asset.file().toAbsolutePath().getParent());
        HttpReply model = HttpReply.written("model/gltf-binary", out -> {
            try (InputStream in = Files.newInputStream(asset.file())) {
                Blat.read(in, name).writeGlb(out, folder, texturesLeftOut::add);
            }
        });
        return texturesLeftOut.stream()
                .findFirst()
                // Anyone may ask, and need not learn the server's paths.
                .map(warning -> warning.replace(folder.toString(), "the model's folder"))
                .map(warning -> URLEncoder.encode(warning.substring(0, Math.min(200, warning.length())), UTF_8))
                .map(encoded -> model.with("vwip-warning", encoded.replace("+", "%20")))
                .orElseGet(() -> model.with(HttpHeaderNames.ETAG, tag));
    }
}
