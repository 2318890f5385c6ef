package dev.vwip.blat.importer.fbx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.blat.importer.assimp.AssimpStructs;
import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.TypedText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.lwjgl.assimp.AINode;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIString;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/** What FBX needs before and after Assimp, which knows a format by its content too, so a file's name does not tell. */
public final class FbxRepair {
    private static final int MARK_BYTES = ByteOrderMark.UTF_8.length();

    private FbxRepair() {}

    /** The rest of a text FBX that starts with a byte order mark, which Assimp refuses. */
    public static Optional<ByteBuffer> afterByteOrderMark(Path file, String extension) throws IOException {
        try (BOMInputStream in = TypedText.afterMark(Files.newInputStream(file))) {
            boolean fbx = extension.equals("fbx") || new String(in.readNBytes(5), UTF_8).equals("; FBX");
            if (!fbx || !in.hasBOM(ByteOrderMark.UTF_8)) {
                return Optional.empty();
            }
        }
        try (FileChannel channel = FileChannel.open(file)) {
            FbxRecords.require(channel.size() > MARK_BYTES, "is empty");
            FbxRecords.require(
                    channel.size() <= Integer.MAX_VALUE, "is 2 GiB or more: save it with no byte order mark");
            return Optional.of(channel.map(FileChannel.MapMode.READ_ONLY, MARK_BYTES, channel.size() - MARK_BYTES));
        }
    }

    /** Corrects {@code scene}, if it is FBX, and warns of what is left misplaced. */
    public static void mend(AIScene scene, Path file, ImportWarnings warnings) throws IOException {
        AINode root = scene.mRootNode();
        if (root != null && isFbx(scene)) {
            FbxSkins skins = new FbxSkins(scene, root, warnings);
            FbxMotion motion = new FbxMotion(scene, skins.sharedNames());
            try (InputStream in = Files.newInputStream(file)) {
                FbxClusters clusters = FbxClusters.read(in);
                skins.mend(clusters);
                new FbxInheritance(clusters.scalings(), motion, warnings).mend(root);
            } catch (BadInputException e) {
                skins.warnOfAll("the bind matrices cannot be read, as " + e.getMessage());
                warnings.note("the children of scaled nodes may be misplaced: InheritType cannot be read, as "
                        + e.getMessage());
            }
            skins.noteIdleAnimation(motion);
        }
    }

    private static boolean isFbx(AIScene scene) {
        return AssimpStructs.metadata(scene, "SourceAsset_Format")
                .filter(entry -> entry.mType() == Assimp.AI_AISTRING)
                .map(entry -> AssimpStructs.text(AIString.create(MemoryUtil.memAddress(entry.mData(1)))))
                .filter(format -> format.contains("FBX"))
                .isPresent();
    }
}
