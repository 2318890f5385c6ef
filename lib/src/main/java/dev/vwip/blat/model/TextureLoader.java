package dev.vwip.blat.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.vwip.asset.Asset;
import dev.vwip.asset.AssetStore;
import dev.vwip.io.text.Excerpt;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Finds the images that materials name: in {@code data:} URIs, or below one directory. It never uses a network. */
public final class TextureLoader {
    static final int MAX_BYTES = 32 << 20;
    private static final long MAX_PIXELS = 8192L * 8192;
    private static final int PREVIEW_SIDE = 1024;
    private static final Pattern DATA = Pattern.compile("data:[^,]{0,100};base64,");

    private final Path directory;
    private final Consumer<String> warnings;

    /** A PNG or JPEG file. */
    public record Image(byte[] bytes, String mediaType) {
        public static Optional<Image> of(byte[] bytes) {
            String start = new String(bytes, 0, Math.min(4, bytes.length), ISO_8859_1);
            if (start.equals("\u0089PNG")) {
                return Optional.of(new Image(bytes, "image/png"));
            }
            return start.startsWith("\u00ff\u00d8\u00ff")
                    ? Optional.of(new Image(bytes, "image/jpeg"))
                    : Optional.empty();
        }

        public String dataUri() {
            return "data:" + mediaType + ";base64," + Base64.getEncoder().encodeToString(bytes);
        }
    }

    private interface Decoding<T> {
        T apply(Image image, ImageReader reader) throws IOException;
    }

    public TextureLoader(Path directory, Consumer<String> warnings) {
        this.directory = directory;
        this.warnings = warnings;
    }

    public static boolean isUri(String text) {
        try {
            return !new URI(text).toString().isEmpty();
        } catch (URISyntaxException e) {
            return false;
        }
    }

    /** The file as it is, once its header is known to be sound. */
    public Optional<Image> file(String uri) {
        return load(uri, (image, reader) -> image);
    }

    /** The pixels, thinned out to what a preview can show. */
    public Optional<BufferedImage> pixels(String uri) {
        return load(uri, (image, reader) -> {
            ImageReadParam thinned = reader.getDefaultReadParam();
            thinned.setSourceSubsampling(
                    (reader.getWidth(0) - 1) / PREVIEW_SIDE + 1, (reader.getHeight(0) - 1) / PREVIEW_SIDE + 1, 0, 0);
            return reader.read(0, thinned);
        });
    }

    private <T> Optional<T> load(String uri, Decoding<T> decoding) {
        try {
            return Optional.of(decode(
                    Image.of(bytes(uri)).orElseThrow(() -> new IOException("it is neither PNG nor JPEG")), decoding));
        } catch (IOException | RuntimeException e) {
            // ImageIO's readers meet a damaged file with unchecked exceptions of many kinds.
            warnings.accept("texture " + Excerpt.quoted(uri) + " is left out: " + e.getMessage());
            return Optional.empty();
        }
    }

    private static <T> T decode(Image image, Decoding<T> decoding) throws IOException {
        ImageReader reader =
                ImageIO.getImageReadersByMIMEType(image.mediaType()).next();
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(image.bytes()))) {
            reader.setInput(in, true, true);
            if ((long) reader.getWidth(0) * reader.getHeight(0) > MAX_PIXELS || reader.getWidth(0) > 1 << 16) {
                throw new IOException("it has more pixels than the limit of 8192 by 8192");
            }
            return decoding.apply(image, reader);
        } finally {
            reader.dispose();
        }
    }

    private byte[] bytes(String text) throws IOException {
        Matcher data = DATA.matcher(text);
        if (data.lookingAt()) {
            return Base64.getDecoder().decode(text.substring(data.end()));
        }
        URI uri = URI.create(text).normalize();
        if (uri.isAbsolute() || uri.getRawAuthority() != null) {
            throw new IOException("it is not a relative URI, and nothing is fetched");
        }
        Asset asset = AssetStore.open(directory)
                .find(uri.getPath())
                .orElseThrow(() -> new IOException("there is no such file below " + directory));
        if (asset.size() > MAX_BYTES) {
            throw new IOException("it is larger than the limit of " + (MAX_BYTES >> 20) + " MiB");
        }
        return Files.readAllBytes(asset.file());
    }
}
