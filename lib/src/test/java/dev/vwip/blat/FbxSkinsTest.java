package dev.vwip.blat;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.vwip.blat.model.ScenePose;
import dev.vwip.io.text.Excerpt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The triangle (0 0 0) (1 0 0) (0 2 0), in metres, was bound with its node at (5 0 0), to a joint at (0 3 0) that was
 * turned a quarter about Z. In the joint's space its corners are therefore (-3 -5 0) (-3 -6 0) (-1 -5 0).
 */
class FbxSkinsTest {
    private static final float[] AS_BOUND = {5, 0, 0, 6, 0, 0, 5, 2, 0};
    private static final String MOVED = "Lcl Translation=40,7,-2;Lcl Rotation=90,0,0;Lcl Scaling=2,2,2";

    private static final String MOVE_NOTED = "the mesh 'cape' was moved after it was bound: its joints alone place it,"
            + " as FBX has it, but an editor such as Maya shows the move as well";

    @TempDir
    Path dir;

    private final List<String> warnings = new ArrayList<>();

    private float[] rest(String name, byte[] content) throws IOException {
        Model model = ModelImporter.read(Files.write(dir.resolve(name), content), warnings::add);
        return Samples.positions(ScenePose.rest(Samples.read(Samples.xml(model)).scene()));
    }

    private void assertRestsAt(FbxSample sample, float... positions) throws IOException {
        assertThat(rest("a.fbx", sample.bytes(FbxSample.Form.TEXT))).containsExactly(positions, within(1e-5f));
        assertThat(warnings).containsExactly(MOVE_NOTED);
    }

    private static FbxSample bound(String meshProperties) {
        return new FbxSample().joint(FbxSample.JOINT_AS_BOUND).mesh(10, 0, meshProperties, FbxSample.BIND);
    }

    @ParameterizedTest
    @EnumSource
    void movingTheMeshAfterBindingMovesNothing(FbxSample.Form form) throws IOException {
        assertThat(rest("a.fbx", bound(MOVED).bytes(form))).containsExactly(AS_BOUND, within(1e-5f));
        assertThat(warnings).containsExactly(MOVE_NOTED);
    }

    @Test
    void aMeshThatStayedIsWhereItWasBound() throws IOException {
        assertThat(rest("a.fbx", bound("Lcl Translation=5,0,0").bytes(FbxSample.Form.TEXT)))
                .containsExactly(AS_BOUND, within(1e-5f));
        assertThat(warnings).isEmpty();
    }

    @Test
    void theFileNeedNotBeNamedFbx() throws IOException {
        assertThat(rest("a.download", bound(MOVED).bytes(FbxSample.Form.TEXT)))
                .containsExactly(AS_BOUND, within(1e-5f));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.fbx", "a.download"})
    void aByteOrderMarkChangesNothing(String name) throws IOException {
        String text = bound(MOVED).text();
        Path file = dir.resolve(name);
        Model clean = ModelImporter.read(Files.writeString(file, text), warnings::add);
        Model marked = ModelImporter.read(Files.writeString(file, "\uFEFF" + text), warnings::add);
        assertThat(Samples.xml(marked)).isEqualTo(Samples.xml(clean));
        assertThat(warnings).containsExactly(MOVE_NOTED, MOVE_NOTED);
    }

    @Test
    void aByteOrderMarkAloneIsAnEmptyFile() {
        assertThatThrownBy(() -> rest("a.fbx", "\uFEFF".getBytes(UTF_8))).hasMessageEndingWith("is empty");
    }

    @Test
    void utf16IsNamed() {
        assertThatThrownBy(() -> rest("a.fbx", bound(MOVED).text().getBytes(UTF_16)))
                .hasMessageEndingWith("is UTF-16 or not text: save it as UTF-8");
    }

    @ParameterizedTest
    @CsvSource({"Lcl Translation,5,9", "Lcl Rotation,0,45", "Lcl Scaling,1,2"})
    void animatingTheMeshIsWarnedOf(String property, double from, double to) throws IOException {
        FbxSample sample = bound("Lcl Translation=5,0,0").clip(10, property, "X", from, to);
        rest("a.fbx", sample.bytes(FbxSample.Form.TEXT));
        assertThat(warnings)
                .containsExactly("animating the node " + Excerpt.quoted(FbxSample.MESH_NODE)
                        + " does not move its skinned mesh, which its joints alone place: animate the joints");
    }

    @Test
    void keysThatHoldTheMeshStillOrMoveItsJointsAreOrdinary() throws IOException {
        FbxSample still = bound("Lcl Translation=5,0,0").clip(10, "Lcl Translation", "X", 5, 5.00001);
        FbxSample joint = bound("Lcl Translation=5,0,0").clip(FbxSample.JOINT, "Lcl Translation", "X", 0, 9);
        FbxSample carrier = new FbxSample()
                .limb(FbxSample.JOINT, "hip", 10, "Lcl Translation=-5,3,0;Lcl Rotation=0,0,90")
                .mesh(10, 0, "Lcl Translation=5,0,0", FbxSample.BIND)
                .clip(10, "Lcl Translation", "X", 5, 9);
        for (FbxSample sample : List.of(still, joint, carrier)) {
            rest("a.fbx", sample.bytes(FbxSample.Form.TEXT));
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void aMeshUnderAMovedJointMovesOnce() throws IOException {
        FbxSample sample = new FbxSample()
                .joint("Lcl Translation=0,0,10")
                .mesh(10, FbxSample.JOINT, "Lcl Translation=-3,-5,0;Lcl Rotation=0,0,-90", FbxSample.BIND);
        assertRestsAt(sample, -3, -5, 10, -3, -6, 10, -1, -5, 10);
    }

    @Test
    void theGeometricTransformOfTheMeshCountsAndItsPivotsDoNot() throws IOException {
        // Scaled: (0 0 0) (2 0 0) (0 6 0). Turned: (0 0 0) (0 2 0) (-6 0 0). Then 1 along Z, and 5 along X as bound.
        String geometric = ";GeometricTranslation=0,0,1;GeometricRotation=0,0,90;GeometricScaling=2,3,1";
        assertRestsAt(bound(MOVED + ";RotationPivot=1,2,3" + geometric), 5, 0, 1, 5, 2, 1, -1, 0, 1);
    }

    @Test
    void theGeometricTransformOfAJointDoesNotCount() throws IOException {
        String geometric = ";GeometricTranslation=1,2,3;GeometricRotation=90,0,0;GeometricScaling=2,4,1";
        assertRestsAt(
                new FbxSample().joint(FbxSample.JOINT_AS_BOUND + geometric).mesh(10, 0, MOVED, FbxSample.BIND),
                AS_BOUND);
    }

    @Test
    void meshesOfOneNameKeepTheirOwnMatrices() throws IOException {
        double[] higher = FbxSample.BIND.toArray();
        higher[14] = 4;
        // The third in the file is the first's child, and so the second in the scene.
        FbxSample sample =
                bound(MOVED).mesh(20, 0, MOVED, FbxSample.BIND).mesh(30, 10, MOVED, new FbxSample.Numbers(higher));
        assertRestsAt(sample, 5, 0, 0, 6, 0, 0, 5, 2, 0, 5, 0, 4, 6, 0, 4, 5, 2, 4, 5, 0, 0, 6, 0, 0, 5, 2, 0);
    }

    @Test
    void anEmptyMatrixIsWarnedOfAndTheMeshTakenAsUnmoved() throws IOException {
        FbxSample sample = new FbxSample()
                .joint(FbxSample.JOINT_AS_BOUND)
                .mesh(10, 0, "Lcl Translation=5,0,0", new FbxSample.Numbers(new double[16]));
        assertThat(rest("a.fbx", sample.bytes(FbxSample.Form.TEXT))).containsExactly(AS_BOUND, within(1e-5f));
        assertThat(warnings)
                .containsExactly("the mesh 'cape' may be misplaced: it has no usable bind matrix for the joint 'hip'");
    }

    @Test
    void twoSkinsOfOneModelThatDisagreeAreWarnedOf() throws IOException {
        double[] higher = FbxSample.BIND.toArray();
        higher[14] = 4;
        String text =
                bound(MOVED).mesh(20, 0, MOVED, new FbxSample.Numbers(higher)).text();
        rest("a.fbx", text.replace("\"OO\", 21, 20", "\"OO\", 21, 10").getBytes(UTF_8));
        assertThat(warnings)
                .containsExactly(
                        "the mesh 'cape' may be misplaced: it has conflicting bind matrices for the joint 'hip'");
    }

    @Test
    void aJointThatIsFlattenedIsWarnedOf() throws IOException {
        FbxSample sample = new FbxSample()
                .joint(FbxSample.JOINT_AS_BOUND + ";GeometricScaling=1,1,0")
                .mesh(10, 0, MOVED, FbxSample.BIND);
        rest("a.fbx", sample.bytes(FbxSample.Form.TEXT));
        assertThat(warnings)
                .contains("the mesh 'cape' may be misplaced: a geometric scale is zero, in it or in the joint 'hip'");
    }

    @Test
    void matricesThatCannotBeReadAreWarnedOf() throws IOException {
        double[] odd = FbxSample.BIND.toArray();
        odd[12] = Double.NaN;
        String text = new FbxSample()
                .joint(FbxSample.JOINT_AS_BOUND)
                .mesh(10, 0, MOVED, new FbxSample.Numbers(odd))
                .text();
        rest("a.fbx", text.replace("NaN", "nan").getBytes(UTF_8));
        assertThat(warnings)
                .containsExactly(
                        "the mesh 'cape' may be misplaced: the bind matrices cannot be read, as an id, a matrix or a property has a malformed number",
                        "the children of scaled nodes may be misplaced: InheritType cannot be read, as an id, a matrix or a property has a malformed number");
    }
}
