package dev.vwip.blat;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.vwip.blat.model.ScenePose;
import dev.vwip.io.BadInputException;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelImporterTest {
    private static final String X3D_TRIANGLE =
            "<Shape><Appearance><ImageTexture url='\"a b.png\" \"other.png\"'/></Appearance><IndexedFaceSet coordIndex='0 1 2 -1'><Coordinate point='0 0 0, 1 0 0, 0 2 0'/></IndexedFaceSet></Shape>";

    static final String COLLADA = """
            <!DOCTYPE COLLADA SYSTEM "absent.dtd">
            <COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
              <asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
              <library_geometries><geometry id="g"><mesh>
                <source id="p"><float_array id="pa" count="9">0 0 0 2 0 0 0 0 4</float_array>
                  <technique_common><accessor source="#pa" count="3" stride="3">
                    <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
                  </accessor></technique_common></source>
                <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
                <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
              </mesh></geometry></library_geometries>
              <library_animations><animation id="slide">
                <source id="t"><float_array id="ta" count="2">0 10</float_array><technique_common>
                  <accessor source="#ta" count="2"><param name="TIME" type="float"/></accessor></technique_common></source>
                <sampler id="s"><input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#t"/></sampler>
                <channel source="#s" target="n/move.X"/>
              </animation></library_animations>
              <library_animation_clips>
                <animation_clip name="early" start="0" end="2"><instance_animation url="#slide"/></animation_clip>
                <animation_clip name="late" start="6" end="8"><instance_animation url="#slide"/></animation_clip>
              </library_animation_clips>
              <library_visual_scenes><visual_scene id="scene">
                <node id="n"><translate sid="move">0 0 0</translate><instance_geometry url="#g"/></node>
              </visual_scene></library_visual_scenes>
              <scene><instance_visual_scene url="#scene"/></scene>
            </COLLADA>
            """;

    private static final String FBX_IN_INCHES_Z_UP = """
            ; FBX 7.4.0 project file
            FBXHeaderExtension: {
              FBXVersion: 7400
            }
            GlobalSettings: {
              Properties70: {
                P: "UpAxis", "int", "Integer", "",2
                P: "FrontAxis", "int", "Integer", "",1
                P: "FrontAxisSign", "int", "Integer", "",-1
                P: "UnitScaleFactor", "double", "Number", "",2.54
              }
            }
            Objects: {
              Geometry: 1, "Geometry::g", "Mesh" {
                Vertices: *9 {
                  a: 0,0,0,100,0,0,0,-10,200
                }
                PolygonVertexIndex: *3 {
                  a: 0,1,-3
                }
              }
              Model: 2, "Model::m", "Mesh" {
                Version: 232
              }
            }
            Connections: {
              C: "OO",2,0
              C: "OO",1,2
            }
            """;

    @TempDir
    Path dir;

    private final List<String> warnings = new ArrayList<>();

    /** Whatever is imported must also be valid once written. */
    private Model load(Path file) throws IOException {
        return Samples.read(Samples.xml(ModelImporter.read(file, warnings::add)));
    }

    private Model load(String name, String content) throws IOException {
        return load(Files.writeString(dir.resolve(name), content));
    }

    private static void assertRestsAt(Model model, float... positions) {
        assertThat(Samples.positions(ScenePose.rest(model.scene()))).containsExactly(positions, within(1e-5f));
    }

    @Test
    void colladaKeepsItsUnitAxisAndClips() throws IOException {
        Model model = load("a.dae", COLLADA);
        assertRestsAt(model, 0, 0, 0, 1, 0, 0, 0, 2, 0);
        assertThat(model.summary().clips())
                .containsExactly(new Summary.Clip("early", 2, 1, 2), new Summary.Clip("late", 2, 1, 2));
        assertThat(Samples.positions(model, "late", 1)[0]).isCloseTo(3.5f, within(1e-5f));
        assertThat(model.scene().nodes()).containsOnlyKeys("scene", "n");
    }

    @Test
    void fbxKeepsItsUnitAndAxes() throws IOException {
        assertRestsAt(load("a.fbx", FBX_IN_INCHES_Z_UP), 0, 0, 0, 2.54f, 0, 0, 0, 5.08f, 0.254f);
    }

    @Test
    void theUsersScaleComesOnTopAndTheUsersUpAxisInstead() throws IOException {
        ImportOptions options = ImportOptions.NONE.withScale(2).withUp(ImportOptions.UpAxis.Z);
        Path obj = Files.writeString(dir.resolve("a.obj"), "v 0 0 0\nv 1 0 0\nv 0 3 2\nf 1 2 3\n");
        assertRestsAt(load(obj, options), 0, 0, 0, 2, 0, 0, 0, 4, -6);
        assertRestsAt(load(obj, options.withUp(ImportOptions.UpAxis.X)), 0, 0, 0, 0, 2, 0, -6, 0, 4);
        Path collada = Files.writeString(dir.resolve("a.dae"), COLLADA);
        assertRestsAt(load(collada, options), 0, 0, 0, 2, 0, 0, 0, 4, 0);
        assertRestsAt(load(collada, options.withUp(ImportOptions.UpAxis.Y)), 0, 0, 0, 2, 0, 0, 0, 0, 4);
        assertThat(Samples.positions(load(collada, options), "late", 1)[0]).isCloseTo(7, within(1e-5f));
    }

    private Model load(Path file, ImportOptions options) throws IOException {
        return Samples.read(Samples.xml(ModelImporter.read(file, options, warnings::add)));
    }

    @Test
    void x3dKeepsItsUnitsGroupsInlinesAndTextures() throws IOException {
        Files.writeString(dir.resolve("part.x3d"), "<X3D><Scene>" + X3D_TRIANGLE + "</Scene></X3D>");
        Model model = load("a.x3d", """
                <!DOCTYPE X3D PUBLIC "ISO//Web3D//DTD X3D 3.3//EN" "absent.dtd">
                <X3D><head><unit category='length' conversionFactor='0.01'/><unit category='angle' conversionFactor='0.017453293'/></head>
                <Scene><Transform><PointLight/></Transform><Collision><Transform translation='100 0 0' rotation='0 0 1 90'>
                  <Inline url='"part.x3d"'/><Inline url='"../up.x3d"'/><Novelty/>
                </Transform></Collision></Scene></X3D>""");
        assertRestsAt(model, 1, 0, 0, 1, 1, 0, -1, 0, 0);
        assertThat(Samples.xml(model)).contains("texture=\"a%20b.png\"").doesNotContain(dir.toString());
        assertThat(warnings)
                .contains("dropped X3D PointLight nodes: 1", "dropped X3D Novelty nodes: 1")
                .anyMatch(warning -> warning.contains("../up.x3d"));
    }

    @Test
    void x3dRoutesBecomeAClipThatTurnsAboutTheCentre() throws IOException {
        Model model = load("a.x3d", "<X3D><Scene><Transform DEF='door' center='1 0 0'>" + X3D_TRIANGLE + """
                </Transform><TimeSensor DEF='open' cycleInterval='4'/>
                <OrientationInterpolator DEF='turn' key='0 1' keyValue='0 1 0 0, 0 1 0 1.5707963'/>
                <ROUTE fromNode='open' fromField='fraction_changed' toNode='turn' toField='set_fraction'/>
                <ROUTE fromNode='turn' fromField='value_changed' toNode='door' toField='set_rotation'/></Scene></X3D>""");
        assertThat(Samples.positions(model, "open", 4))
                .containsExactly(new float[] {1, 0, 1, 1, 0, 0, 1, 2, 1}, within(1e-5f));
    }

    @Test
    void gltfSplinesAreSampled() throws IOException {
        ByteBuffer data = ByteBuffer.allocate(116).order(ByteOrder.LITTLE_ENDIAN);
        data.asFloatBuffer()
                .put(new float[] {0, 0, 0, 1, 0, 0, 0, 1, 0})
                .put(new float[] {0, 2})
                .put(new float[] {0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0});
        Model model = load("a.gltf", """
                {"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
                 "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
                 "animations":[{"name":"ease","channels":[{"sampler":0,"target":{"node":0,"path":"translation"}}],
                   "samplers":[{"input":1,"output":2,"interpolation":"CUBICSPLINE"}]}],
                 "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
                   {"bufferView":0,"byteOffset":36,"componentType":5126,"count":2,"type":"SCALAR"},
                   {"bufferView":0,"byteOffset":44,"componentType":5126,"count":6,"type":"VEC3"}],
                 "bufferViews":[{"buffer":0,"byteLength":116}],
                 "buffers":[{"byteLength":116,"uri":"data:application/octet-stream;base64,@"}]}""".replace("@", Base64.getEncoder().encodeToString(data.array())));
        // Halfway: half of the end value, and an eighth of the span times the outgoing tangent.
        assertThat(Samples.positions(model, "ease", 1)[0]).isCloseTo(0.5f + 2 * 4 / 8f, within(1e-5f));
        assertThat(warnings).anyMatch(warning -> warning.contains("cubic splines"));
    }

    @Test
    void aByteOrderMarkOverrulesColladasDeclaration() throws IOException {
        byte[] saved = ("<?xml version='1.0' encoding='utf-8'?>" + COLLADA).getBytes(UTF_16);
        assertRestsAt(load(Files.write(dir.resolve("a.dae"), saved)), 0, 0, 0, 1, 0, 0, 0, 2, 0);
    }

    @Test
    void tellsAnotherKindOfFileFromADamagedModel() {
        assertThatThrownBy(() -> load("notes.txt", "Buy milk, and then some more milk.\n"))
                .hasMessageEndingWith("is damaged, or is not a COLLADA, X3D, OBJ, glTF or FBX model");
        assertThatThrownBy(() -> load("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"))
                .hasMessageContaining("cannot be imported: ")
                .hasMessageContaining("index");
    }

    @Test
    void linesAreDroppedAloudAndAreNoGeometry() throws IOException {
        String points = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
        assertThat(load("a.obj", points + "f 1 2 3\nl 1 2\n").summary().triangles())
                .isEqualTo(1);
        assertThat(warnings).containsExactly("dropped points and lines: 1");
        for (String content : List.of(points + "l 1 2\n", points, "# nothing but a comment\n")) {
            assertThatThrownBy(() -> load("b.obj", content))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("has no geometry");
        }
    }

    @Test
    void theCharacterKeepsItsTrianglesJointsAndPosesThroughBlatAndGltf() throws IOException {
        Path source = TestFiles.shared("public-files/thinmatrix/model.dae");
        Model imported = load(source);
        try (OutputStream out = Files.newOutputStream(dir.resolve("out.glb"))) {
            imported.writeGlb(out, dir, warnings::add);
        }
        ColladaPoses reference = new ColladaPoses(source);
        for (Model model : List.of(imported, load(dir.resolve("out.glb")))) {
            assertThat(model.summary().triangles()).isEqualTo(1420);
            assertThat(model.summary().joints()).hasSize(16).isEqualTo(reference.jointNames());
            for (int key = 0; key < reference.times().length; key++) {
                assertSamePoints(
                        Samples.positions(model, "animation", reference.times()[key]), reference.positions(key));
            }
        }
    }

    @Test
    void whiteSpaceBeforeAListOfWeightsShiftsNothing() throws IOException {
        Path source = TestFiles.shared("public-files/assimp/library_animation_clips.dae");
        Model model = load(source);
        assertThat(model.summary().clips()).extracting(Summary.Clip::name).containsExactly("bend", "turn");
        ColladaPoses reference = new ColladaPoses(source);
        assertSamePoints(Samples.positions(model, "bend", reference.times()[7]), reference.positions(7));
    }

    private static void assertSamePoints(float[] actual, List<double[]> expected) {
        boolean[] met = new boolean[expected.size()];
        for (int at = 0; at < actual.length; at += 3) {
            boolean found = false;
            for (int i = 0; i < met.length; i++) {
                double[] point = expected.get(i);
                boolean near = Math.abs(point[0] - actual[at])
                                + Math.abs(point[1] - actual[at + 1])
                                + Math.abs(point[2] - actual[at + 2])
                        < 2e-4;
                met[i] |= near;
                found |= near;
            }
            assertThat(found)
                    .as("vertex %d is where the source has one", at / 3)
                    .isTrue();
        }
        assertThat(met).containsOnly(true);
    }
}
