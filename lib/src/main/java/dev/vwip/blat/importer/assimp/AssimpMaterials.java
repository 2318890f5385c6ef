package dev.vwip.blat.importer.assimp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.blat.importer.source.UniqueNames;
import dev.vwip.blat.model.BlatLimits;
import dev.vwip.blat.model.PackedVectors;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.blat.model.SceneGraph.Material;
import dev.vwip.blat.model.TextureLoader;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lwjgl.assimp.AIMaterial;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIString;
import org.lwjgl.assimp.AITexture;
import org.lwjgl.assimp.Assimp;

/** Copies the colour and the colour texture of each material that is used. */
final class AssimpMaterials {
    /** In base64, this much fits the limit on one tag. */
    private static final int EMBEDDED_BYTES = 8 << 20;

    private static final int EMBEDDED_CHARS_IN_ALL = BlatLimits.ATTRIBUTE_CHARS / 2;
    private static final Pattern ABSOLUTE_PATH = Pattern.compile("(?s)(file:|/|[A-Za-z]:/).*");

    private final List<AIMaterial> materials;
    private final List<AITexture> embedded;
    private final SceneGraph scene;
    private final ImportWarnings warnings;
    private final UniqueNames names = new UniqueNames("material");
    private final Map<Integer, String> used = new HashMap<>();
    private long embeddedChars;

    AssimpMaterials(AIScene source, SceneGraph scene, ImportWarnings warnings) {
        this.materials = AssimpStructs.list(source.mMaterials(), AIMaterial::create);
        this.embedded = AssimpStructs.list(source.mTextures(), AITexture::create);
        this.scene = scene;
        this.warnings = warnings;
    }

    /** Adds a material to the scene, once, and returns its name. */
    String use(int index) {
        return used.computeIfAbsent(index, unused -> {
            AIMaterial source = materials.get(index);
            String name = names.claim(text(source, Assimp.AI_MATKEY_NAME, 0).orElse(""));
            Optional<String> path = text(source, Assimp._AI_MATKEY_TEXTURE_BASE, Assimp.aiTextureType_BASE_COLOR)
                    .or(() -> text(source, Assimp._AI_MATKEY_TEXTURE_BASE, Assimp.aiTextureType_DIFFUSE));
            countLosses(source, path);
            scene.materials()
                    .put(
                            name,
                            new Material(
                                    colour(source, path.isPresent()),
                                    path.flatMap(this::uri).orElse(null),
                                    isTwoSided(source)));
            return name;
        });
    }

    /** Outside glTF a texture replaces the diffuse colour, and an opacity of 0 is some exporters' way to write 1. */
    private static float[] colour(AIMaterial source, boolean textured) {
        Optional<String> alphaMode = alphaMode(source);
        String key = alphaMode.isPresent() ? Assimp.AI_MATKEY_BASE_COLOR : Assimp.AI_MATKEY_COLOR_DIFFUSE;
        float[] colour = numbers(source, key, 1, 1, 1, 1);
        if (alphaMode.isEmpty()) {
            colour = textured ? new float[] {1, 1, 1, 1} : colour;
            float opacity = numbers(source, Assimp.AI_MATKEY_OPACITY, 1)[0];
            colour[3] = opacity > 0 ? opacity : 1;
        } else if (alphaMode.get().equals("OPAQUE")) {
            colour[3] = 1;
        }
        for (int i = 0; i < colour.length; i++) {
            colour[i] = colour[i] > 0 ? Math.min(1, colour[i]) : 0;
        }
        return colour;
    }

    private void countLosses(AIMaterial source, Optional<String> kept) {
        long others = IntStream.rangeClosed(1, 32)
                .mapToObj(type -> text(source, Assimp._AI_MATKEY_TEXTURE_BASE, type))
                .filter(path -> path.isPresent() && !path.equals(kept))
                .distinct()
                .count();
        warnings.dropped("textures other than a material's colour", others);
        boolean shines = Stream.of(
                        Assimp.AI_MATKEY_COLOR_SPECULAR,
                        Assimp.AI_MATKEY_COLOR_EMISSIVE,
                        Assimp.AI_MATKEY_METALLIC_FACTOR)
                .anyMatch(key -> PackedVectors.length(numbers(source, key, 0, 0, 0), 0, 3) > 0);
        warnings.dropped("specular, metallic or emissive finishes of materials", shines ? 1 : 0);
        warnings.dropped(
                "transparencies of textures",
                kept.isPresent() && !alphaMode(source).orElse("OPAQUE").equals("OPAQUE") ? 1 : 0);
    }

    private Optional<String> uri(String path) {
        Optional<AITexture> texture = path.matches("\\*\\d{1,9}")
                ? embedded.stream().skip(Integer.parseInt(path.substring(1))).findFirst()
                : embedded.stream()
                        .filter(candidate -> fileName(AssimpStructs.text(candidate.mFilename()))
                                .equals(fileName(path)))
                        .findFirst();
        if (texture.isPresent()) {
            Optional<String> uri = dataUri(texture.get());
            warnings.dropped("embedded textures that are too large, or neither PNG nor JPEG", uri.isEmpty() ? 1 : 0);
            return uri;
        }
        String relative = path.replace('\\', '/');
        if (ABSOLUTE_PATH.matcher(relative).matches()) {
            warnings.dropped("folders of textures with absolute paths", 1);
            relative = fileName(relative);
        }
        boolean encoded = (relative.contains("%") || relative.contains("://"))
                && TextureLoader.isUri(relative)
                && relative.chars().allMatch(c -> c <= '~');
        return Optional.of(
                        encoded
                                ? relative
                                : URLEncoder.encode(relative, UTF_8)
                                        .replace("+", "%20")
                                        .replace("%2F", "/"))
                .filter(uri -> !uri.isEmpty());
    }

    private Optional<String> dataUri(AITexture texture) {
        if (texture.mHeight() != 0
                || texture.mWidth() > EMBEDDED_BYTES
                || embeddedChars + texture.mWidth() * 4L / 3 > EMBEDDED_CHARS_IN_ALL) {
            return Optional.empty();
        }
        byte[] bytes = new byte[texture.mWidth()];
        texture.pcDataCompressed().get(bytes);
        embeddedChars += bytes.length * 4L / 3;
        return TextureLoader.Image.of(bytes).map(TextureLoader.Image::dataUri);
    }

    private static String fileName(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    /** Only a glTF material has one. */
    private static Optional<String> alphaMode(AIMaterial source) {
        return text(source, Assimp.AI_MATKEY_GLTF_ALPHAMODE, 0);
    }

    private static boolean isTwoSided(AIMaterial source) {
        int[] value = {0};
        Assimp.aiGetMaterialIntegerArray(source, Assimp.AI_MATKEY_TWOSIDED, 0, 0, value, new int[] {1});
        return value[0] != 0;
    }

    /** What the material does not have is left as given. */
    private static float[] numbers(AIMaterial source, String key, float... values) {
        Assimp.aiGetMaterialFloatArray(source, key, 0, 0, values, new int[] {values.length});
        return values;
    }

    private static Optional<String> text(AIMaterial source, String key, int textureType) {
        try (AIString value = AIString.calloc()) {
            Assimp.aiGetMaterialString(source, key, textureType, 0, value);
            return Optional.of(AssimpStructs.text(value)).filter(text -> !text.isEmpty());
        }
    }
}
