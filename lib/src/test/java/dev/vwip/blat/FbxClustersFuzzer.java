package dev.vwip.blat;

import dev.vwip.blat.importer.fbx.FbxClusters;
import dev.vwip.io.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;

/** Reads the bind matrices and scalings of FBX, text or binary. */
public final class FbxClustersFuzzer {
    private FbxClustersFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        findsTheJoint(data);
    }

    static boolean findsTheJoint(byte[] data) throws IOException {
        try {
            FbxClusters clusters = FbxClusters.read(new ByteArrayInputStream(data));
            return !clusters.scalings().isEmpty()
                    && clusters.of(FbxSample.MESH_NODE, 0).containsKey("hip");
        } catch (BadInputException refused) {
            return false;
        }
    }
}
