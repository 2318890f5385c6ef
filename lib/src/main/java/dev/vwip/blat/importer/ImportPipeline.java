package dev.vwip.blat.importer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.vwip.blat.importer.assimp.AssimpLoader;
import dev.vwip.blat.importer.assimp.AssimpScene;
import dev.vwip.blat.importer.collada.ColladaRepair;
import dev.vwip.blat.importer.fbx.FbxRepair;
import dev.vwip.blat.importer.gltf.GltfRepair;
import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.blat.importer.source.SourceRepair;
import dev.vwip.blat.importer.source.XmlTree;
import dev.vwip.blat.importer.x3d.X3dRepair;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.Assimp;

/** Imports one file: repairs it, has Assimp read it, corrects what Assimp read, and copies that out. */
public final class ImportPipeline {
    private ImportPipeline() {}

    /** Assimp's log and its last error are global, so imports take turns. */
    public static synchronized SceneGraph read(Path file, ImportWarnings warnings) throws IOException {
        SourceRepair repair = repairFor(file, warnings);
        AIScene source = load(file, repair, warnings);
        try {
            FbxRepair.mend(source, file, warnings);
            return new AssimpScene(source, repair, warnings).convert();
        } finally {
            Assimp.aiReleaseImport(source);
        }
    }

    public static SourceRepair repairFor(Path file, ImportWarnings warnings) throws IOException {
        return switch (extension(file)) {
            case "dae" -> ColladaRepair.read(file);
            case "x3d" -> new X3dRepair(file, warnings);
            case "obj", "fbx" -> notUtf16(file);
            default -> SourceRepair.NONE;
        };
    }

    private static SourceRepair notUtf16(Path file) throws IOException {
        if (new String(InputFile.head(file, 4), ISO_8859_1).contains("\0")) {
            throw new BadInputException("is UTF-16 or not text: save it as UTF-8");
        }
        return SourceRepair.NONE;
    }

    private static AIScene load(Path file, SourceRepair repair, ImportWarnings warnings) throws IOException {
        AssimpLoader assimp = new AssimpLoader(warnings);
        if (Set.of("gltf", "glb", "vrm").contains(extension(file))) {
            Optional<byte[]> json = GltfRepair.mend(file, warnings);
            return json.isPresent() ? assimp.load(json.get(), "gltf") : assimp.load(file, extension(file));
        }
        Optional<byte[]> mended = repair.mended().map(XmlTree::bytes);
        if (mended.isPresent()) {
            return assimp.load(mended.get(), extension(file));
        }
        Optional<ByteBuffer> fbx = FbxRepair.afterByteOrderMark(file, extension(file));
        return fbx.isPresent() ? assimp.load(fbx.get(), "fbx") : assimp.load(file, extension(file));
    }

    static String extension(Path file) {
        return file.toString().substring(file.toString().lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }
}
