package dev.vwip.web.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.asset.AssetStore;
import dev.vwip.http.HttpReply;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The page at {@code /}, and all that it loads from below {@code /viewer/}. A bubble and a capture serve the same. */
public final class ViewerFiles {
    /** The build copies the files that the page imports out of this webjar. */
    private static final String THREE = "/META-INF/resources/webjars/three/0.181.1/";

    private static final Pattern FILE = Pattern.compile("/viewer/(three/)?([\\w-][\\w/-]*(?:\\.\\w+)*\\.(js|css|svg))");
    private static final Map<String, String> TYPES =
            Map.of("js", "text/javascript; charset=utf-8", "css", "text/css; charset=utf-8", "svg", "image/svg+xml");

    /** A browser takes an import map only from inside the page, so the policy names this one by its hash. */
    private static final String IMPORT_MAP = "{\"imports\":{\"three\":\"./viewer/three/build/three.module.min.js\","
            + "\"three/addons/\":\"./viewer/three/examples/jsm/\"}}";

    /** The textures inside a glTF file reach the page as blobs. */
    private static final String POLICY = "default-src 'none'; script-src 'self' 'sha256-" + hash(IMPORT_MAP) + "';"
            + " style-src 'self'; img-src 'self' blob:; connect-src 'self' blob:; base-uri 'none'; form-action 'none';"
            + " frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

    private final ModelPage models;

    public ViewerFiles(@Nullable AssetStore assets) {
        models = new ModelPage(assets);
    }

    /** Empty if the address is not one of the viewer's. */
    public Optional<HttpReply> get(HttpRequest request) {
        QueryStringDecoder address = new QueryStringDecoder(request.uri());
        return switch (address.path()) {
            case "/" -> Optional.of(page());
            case "/viewer/model" -> Optional.of(models.get(new PageQuery(address).text("asset"), request.headers()));
            default -> file(address.path());
        };
    }

    private static HttpReply page() {
        return HttpReply.written("text/html; charset=utf-8", out -> {
                    String page = IOUtils.toString(ViewerFiles.class.getResource("index.html"), UTF_8);
                    out.write(page.replace(
                                    "<!-- import map -->", "<script type=\"importmap\">" + IMPORT_MAP + "</script>")
                            .getBytes(UTF_8));
                })
                .with(HttpHeaderNames.CONTENT_SECURITY_POLICY, POLICY)
                .with("referrer-policy", "no-referrer");
    }

    private static Optional<HttpReply> file(String path) {
        Matcher file = FILE.matcher(path);
        if (!file.matches()) {
            return Optional.empty();
        }
        String name = (file.group(1) == null ? "" : THREE) + file.group(2);
        return Optional.ofNullable(ViewerFiles.class.getResource(name))
                .map(found -> TYPES.get(file.group(3)))
                .map(type -> HttpReply.resource(ViewerFiles.class, name, type));
    }

    private static String hash(String script) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }
}
