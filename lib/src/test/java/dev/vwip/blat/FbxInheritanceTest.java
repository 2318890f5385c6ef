package dev.vwip.blat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vwip.blat.model.SceneGraph;
import dev.vwip.blat.model.ScenePose;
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

class FbxInheritanceTest {
    private static final long ARM = 20;
    private static final long HAND = 21;
    private static final String COMPENSATED = "the node 'hand' is misplaced: its InheritType,"
            + " Rrs (segment scale compensation), cannot be applied where the scale of its parent 'arm' is uneven,"
            + " animated or zero";
    private static final String TURNED = "the node 'hand' is misplaced: its InheritType,"
            + " RrSs, cannot be applied where it turns under the uneven scale of its parent 'arm'";

    @TempDir
    Path dir;

    private static FbxSample body() {
        return new FbxSample().joint(FbxSample.JOINT_AS_BOUND).mesh(10, 0, "Lcl Translation=5,0,0", FbxSample.BIND);
    }

    private static FbxSample arm(String arm, String hand) {
        return body().limb(ARM, "arm", 0, arm).limb(HAND, "hand", ARM, hand);
    }

    private List<String> warnings(FbxSample sample) throws IOException {
        return warnings(sample, FbxSample.Form.TEXT);
    }

    private List<String> warnings(FbxSample sample, FbxSample.Form form) throws IOException {
        List<String> warnings = new ArrayList<>();
        ModelImporter.read(Files.write(dir.resolve("a.fbx"), sample.bytes(form)), warnings::add);
        return warnings;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Lcl Scaling=0,0,0                     | InheritType=2
            Lcl Scaling=-1,-1,1                   | InheritType=2
            Lcl Scaling=1,1,3;RotationPivot=1,2,3 | InheritType=2;PreRotation=0,0,30
            """)
    void compensationUnderAnUnevenOrZeroScaleIsWarnedOf(String arm, String hand) throws IOException {
        assertThat(warnings(arm(arm, hand))).containsExactly(COMPENSATED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Lcl Scaling=2,1,1  | InheritType=0;Lcl Rotation=0,0,30
            Lcl Scaling=1,1,2  | InheritType=0;PreRotation=0,90,0
            Lcl Scaling=1,-1,1 | Lcl Rotation=30,0,0
            """)
    void turningUnderAnUnevenParentIsWarnedOf(String arm, String hand) throws IOException {
        assertThat(warnings(arm(arm, hand))).containsExactly(TURNED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Lcl Scaling=2,1,3               | InheritType=1;Lcl Rotation=10,20,30
            Lcl Scaling=2,2,2               | InheritType=0;Lcl Rotation=10,20,30
            Lcl Scaling=-1,-1,-1            | InheritType=0;Lcl Rotation=10,20,30
            Lcl Scaling=2,1,3               | InheritType=0;Lcl Translation=1,2,3;GeometricRotation=10,20,30
            Lcl Scaling=2,1,1               | InheritType=0;Lcl Rotation=30,0,0
            Lcl Scaling=1.00001,1,0.99999   | InheritType=2;Lcl Rotation=10,20,30;Lcl Scaling=2,3,4
            GeometricScaling=2,1,3          | InheritType=2;Lcl Rotation=10,20,30
            InheritType=2;Lcl Scaling=2,1,3 | InheritType=1
            """)
    void whatChangesNothingIsNotWarnedOf(String arm, String hand) throws IOException {
        assertThat(warnings(arm(arm, hand))).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void theTemplateOfModelsGivesTheDefault(FbxSample.Form form) throws IOException {
        String longerThanAMatrix = "Custom=0" + ",0".repeat(20) + ";";
        FbxSample sample = arm(longerThanAMatrix + "Lcl Scaling=2,2,3", "Lcl Translation=1,0,0")
                .limb(22, "elbow", ARM, "InheritType=1")
                .template("Model", longerThanAMatrix + "InheritType=2")
                .template("NodeAttribute", "InheritType=1");
        assertThat(warnings(sample, form)).containsExactly(COMPENSATED);
    }

    @Test
    void aTemplateCanMakeItHarmless() throws IOException {
        assertThat(warnings(arm("Lcl Scaling=2,1,1", "Lcl Rotation=0,0,30").template("Model", "InheritType=1")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"InheritType=1", "'PreRotation=0,0,30'"})
    void aScaleInAClipCounts(String arm) throws IOException {
        assertThat(warnings(arm(arm, "InheritType=2").clip(ARM, "Lcl Scaling", "X", 1, 2)))
                .containsExactly(COMPENSATED);
    }

    @ParameterizedTest
    @CsvSource({"30", "180"})
    void aTurnInAClipCounts(double degrees) throws IOException {
        assertThat(warnings(arm("Lcl Scaling=2,1,1", "InheritType=0").clip(HAND, "Lcl Rotation", "Z", 0, degrees)))
                .containsExactly(TURNED);
    }

    /** The joint's offset of (0 1.5 0) is doubled and its size is not, so it is where it was bound. */
    private static FbxSample compensated(String more) {
        return new FbxSample()
                .limb(ARM, "arm", 0, "Lcl Scaling=2,2,2")
                .limb(FbxSample.JOINT, "hip", ARM, "InheritType=2;Lcl Translation=0,1.5,0;" + more)
                .mesh(10, 0, "Lcl Translation=5,0,0", FbxSample.BIND);
    }

    @ParameterizedTest
    @CsvSource({"'Lcl Rotation=0,0,90'", "'PreRotation=0,0,90'"})
    void anEvenConstantScaleIsCompensated(String turn) throws IOException {
        FbxSample sample = compensated(turn).clip(FbxSample.JOINT, "Lcl Scaling", "X", 1, 2);
        assertThat(warnings(sample)).isEmpty();
        SceneGraph scene =
                ModelImporter.read(dir.resolve("a.fbx"), warning -> {}).scene();
        assertThat(Samples.positions(ScenePose.rest(scene)))
                .containsExactly(new float[] {5, 0, 0, 6, 0, 0, 5, 2, 0}, within(1e-5f));
        // The joint's X is the world's Y, so distances from y = 3 are doubled.
        ScenePose end =
                ScenePose.of(scene, scene.animations().values().iterator().next(), 1);
        assertThat(Samples.positions(end)).containsExactly(new float[] {5, -3, 0, 6, -3, 0, 5, 1, 0}, within(1e-5f));
    }

    @ParameterizedTest
    @CsvSource({"InheritType=1", "'PreRotation=0,0,30'"})
    void aParentThatOnlyTurnsKeepsItsScale(String arm) throws IOException {
        FbxSample sample = arm("Lcl Scaling=2,2,2;" + arm, "InheritType=2").clip(ARM, "Lcl Rotation", "Z", 0, 30);
        assertThat(warnings(sample)).isEmpty();
    }

    @Test
    void aNodeThatCannotBeCompensatedIsWarnedOf() throws IOException {
        FbxSample namesake = compensated("Lcl Rotation=0,0,90")
                .limb(HAND, "hip", 0, "InheritType=1")
                .clip(HAND, "Lcl Scaling", "X", 1, 2);
        for (FbxSample sample : List.of(compensated("GeometricTranslation=1,0,0"), namesake)) {
            assertThat(warnings(sample))
                    .contains(
                            "the node 'hip' is misplaced: its InheritType, Rrs (segment scale compensation), cannot be"
                                    + " applied under the scaled 'arm' to a node with a geometric transform or a shared name");
        }
    }

    @Test
    void anUnevenScaleIsHandedDown() throws IOException {
        FbxSample sample = body().limb(19, "chest", 0, "Lcl Scaling=2,1,1")
                .limb(ARM, "arm", 19, "InheritType=0")
                .limb(HAND, "hand", ARM, "InheritType=0;Lcl Rotation=0,0,30");
        assertThat(warnings(sample)).containsExactly(TURNED);
    }
}
