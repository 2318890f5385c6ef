package dev.vwip.blat;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.blat.model.ScenePose;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One triangle, changed in each of the ways that glTF has. */
class GltfImportTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String PRIMITIVE = "/meshes/0/primitives/0";
    private static final String TEXTURE = "/materials/0/pbrMetallicRoughness/baseColorTexture";
    private static final float[] TRIANGLE = {0, 0, 0, 1, 0, 0, 0, 1, 0};

    /** Accessors: 0 positions, 1 texcoords, 2 to 7 small integers of several kinds, 8 sparse, 9 times. */
    private static final String DOCUMENT = """
            {'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],
             'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0}]}],
             'materials':[{'pbrMetallicRoughness':{'metallicFactor':0,'baseColorTexture':{'index':0}}}],
             'textures':[{'source':0,'sampler':0}],'samplers':[{}],'images':[{'uri':'t.png'}],
             'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},
               {'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC2'},
               {'bufferView':1,'componentType':5121,'normalized':true,'count':3,'type':'VEC2'},
               {'bufferView':1,'componentType':5121,'normalized':true,'count':3,'type':'VEC3'},
               {'bufferView':1,'componentType':5120,'count':3,'type':'VEC3'},
               {'bufferView':1,'componentType':5121,'normalized':true,'count':3,'type':'VEC4'},
               {'bufferView':0,'byteOffset':72,'componentType':5120,'normalized':true,'count':1,'type':'VEC4'},
               {'bufferView':0,'componentType':5121,'count':3,'type':'VEC4'},
               {'bufferView':0,'componentType':5126,'count':3,'type':'VEC3','sparse':{'count':1,
                 'indices':{'bufferView':0,'componentType':5121},'values':{'bufferView':0,'byteOffset':8}}},
               {'bufferView':0,'byteOffset':12,'componentType':5126,'count':1,'type':'SCALAR'}],
             'bufferViews':[{'buffer':0,'byteLength':76},{'buffer':0,'byteOffset':60,'byteLength':12,'byteStride':4}],
             'buffers':[{'byteLength':76,'uri':'a%20b.bin'}]}""";

    private static final String BUFFER =
            "00000000 00000000 00000000 0000803f 00000000 00000000 00000000 0000803f 00000000"
                    + "00000000 00000000 0000803f 00000000 00000000 0000803f"
                    + "00003333 ff000033 00ff0033 00007f00";

    @TempDir
    Path dir;

    private final List<String> warnings = new ArrayList<>();
    private final ObjectNode document = json(DOCUMENT);

    @Test
    void aPlainModelHasNoWarnings() throws IOException {
        assertThat(mesh(load()).positions()).containsExactly(TRIANGLE);
        assertThat(warnings).isEmpty();
    }

    @Test
    void theSamplesHaveTheirRightCoordinates() throws IOException {
        assertThat(mesh(load(TestFiles.testdata("models/texture-scale.gltf"))).texcoords())
                .containsExactly(0, 1, 4, 1, 0, -3);
        assertThat(warnings).isEmpty();
        assertThat(mesh(load(TestFiles.testdata("models/second-texcoords.gltf")))
                        .texcoords())
                .containsExactly(0.25f, 0.75f, 0.5f, 0.75f, 0.25f, 0.5f);
    }

    @Test
    void aTransformScalesTurnsAndMovesTheSetThatItNames() throws IOException {
        change(PRIMITIVE + "/attributes", "{'TEXCOORD_1':2}");
        change(
                TEXTURE,
                "{'extensions':{'KHR_texture_transform':{'texCoord':1,'offset':[0,1],'rotation':1.5707963,'scale':[0.5,0.25]}}}");
        assertThat(mesh(load()).texcoords()).containsExactly(new float[] {0, 0, 0, 0.5f, 0.25f, 0}, within(1e-6f));
    }

    @Test
    void wrappingIsNamedOnlyWhereItShows() throws IOException {
        change("/samplers/0", "{'wrapT':33071}");
        change(TEXTURE, "{'extensions':{'KHR_texture_transform':{'scale':[2,1]}}}");
        load();
        assertThat(warnings).isEmpty();
        change("/samplers/0", "{'wrapS':33648}");
        load();
        assertThat(warnings).containsExactly("dropped clamped or mirrored wrappings of textures, which now repeat: 1");
    }

    @Test
    void integersAndSparseValuesBecomeFloats() throws IOException {
        change(PRIMITIVE + "/attributes", "{'POSITION':4,'TEXCOORD_0':2}");
        assertThat(mesh(load()).positions()).containsExactly(0, 0, 51, -1, 0, 0, 0, -1, 0);
        assertThat(mesh(load()).texcoords()).containsExactly(0, 1, 1, 1, 0, 0);
        change(PRIMITIVE + "/attributes", "{'POSITION':8}");
        assertThat(mesh(load()).positions()).containsExactly(0, 1, 0, 1, 0, 0, 0, 1, 0);
        change(
                "",
                "{'animations':[{'name':'turn','samplers':[{'input':9,'output':6}],"
                        + "'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}}]}]}");
        assertThat(Samples.positions(load(), "turn", 1))
                .containsExactly(new float[] {0, -1, 0, -1, 0, 0, 0, -1, 0}, within(1e-6f));
    }

    @ParameterizedTest
    @CsvSource({"3, BLEND, 1", "5, OPAQUE, 1", "5, BLEND, 0.2"})
    void vertexColoursAreTransparentOnlyIfGivenSoAndBlended(int accessor, String mode, float alpha) throws IOException {
        change(PRIMITIVE + "/attributes", "{'COLOR_0':" + accessor + "}");
        change("/materials/0", "{'alphaMode':'" + mode + "'}");
        assertThat(mesh(load()).colours()).containsExactly(0, 0, 0.2f, alpha, 1, 0, 0, alpha, 0, 1, 0, alpha);
    }

    @Test
    void aSpecularGlossinessMaterialKeepsItsColour() throws IOException {
        change(
                "",
                "{'materials':[{'extensions':{'KHR_materials_pbrSpecularGlossiness':"
                        + "{'diffuseFactor':[1,0.5,0,1],'diffuseTexture':{'index':0}}}}]}");
        Model model = load();
        assertThat(model.scene().materialOf(mesh(model)).colour()).containsExactly(1, 0.5f, 0, 1);
        assertThat(model.scene().materialOf(mesh(model)).texture()).isEqualTo("t.png");
    }

    @Test
    void eachInstanceIsDrawn() throws IOException {
        change("/nodes/0", "{'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}}");
        assertThat(Samples.positions(ScenePose.rest(load().scene())))
                .containsExactly(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 2, 0, 0, 1, 1, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0);
        assertThat(warnings).isEmpty();
    }

    @Test
    void aJointNeedsNeitherANameOfItsOwnNorABindMatrix() throws IOException {
        change(PRIMITIVE + "/attributes", "{'JOINTS_0':7,'WEIGHTS_0':5}");
        change(
                "",
                "{'skins':[{'joints':[1]}],'nodes':[{'name':'a','mesh':0,'skin':0,'children':[1]},"
                        + "{'name':'a','translation':[0,0,5]}]}");
        assertThat(Samples.positions(ScenePose.rest(load().scene())))
                .containsExactly(new float[] {0, 0, 5, 1, 0, 5, 0, 1, 5}, within(1e-5f));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            /samplers/0 | {'magFilter':9728} | nearest-pixel
            /materials/0 | {'alphaMode':'MASK'} | alpha cut-offs
            /materials/0 | {'emissiveFactor':[1,0,0]} | emissive
            /materials/0 | {'extensions':{'KHR_materials_unlit':{}}} | KHR_materials_unlit
            /materials/0 | {'extensions':{'KHR_materials_transmission':{}}} | KHR_materials_transmission
            /materials/0/pbrMetallicRoughness | {'roughnessFactor':0.5} | roughnesses
            /materials/0/pbrMetallicRoughness/baseColorTexture | {'texCoord':2} | lacks TEXCOORD_2
            /meshes/0/primitives/0 | {'extensions':{'KHR_materials_variants':{}}} | KHR_materials_variants
            /meshes/0/primitives/0 | {'targets':[{'POSITION':0}]} | morph targets
            /meshes/0/primitives/0/attributes | {'_HEAT':1} | custom attributes
            /meshes/0 | {'weights':[0.5]} | base shape
            /nodes/0 | {'extensions':{'KHR_node_visibility':{'visible':false}}} | KHR_node_visibility
            /nodes/0 | {'extras':{'a':1}} | extras
            "" | {'scenes':[{'nodes':[0]},{'nodes':[0]}]} | scenes other than
            """)
    void whatBlatCannotHoldIsNamed(String where, String what, String warning) throws IOException {
        change(where, what);
        assertThat(mesh(load()).positions()).containsExactly(TRIANGLE);
        assertThat(warnings).anyMatch(line -> line.contains(warning));
    }

    @Test
    void whatCannotBeReadIsRefusedByName() {
        change("", "{'extensionsRequired':['EXT_meshopt_compression']}");
        assertThatThrownBy(this::load).hasMessageContaining("compressed with EXT_meshopt_compression");
        change("/buffers/0", "{'uri':'absent.bin'}");
        assertThatThrownBy(this::load).hasMessageContaining("absent.bin");
    }

    @Test
    void aByteOrderMarkOrUtf16ChangesNothing() throws IOException {
        load();
        for (byte[] saved : List.of(
                ("\ufeff" + document).getBytes(UTF_8), document.toString().getBytes(UTF_16))) {
            assertThat(mesh(load(Files.write(dir.resolve("a.gltf"), saved))).positions())
                    .containsExactly(TRIANGLE);
        }
    }

    @Test
    void survivesSeededDamage() throws IOException {
        String sample = Files.readString(TestFiles.testdata("models/texture-scale.gltf"));
        List<String> values = List.of("-1", "0", "1", "2", "5121", "2147483647", "1e400", "null", "[]", "{}", "\"a\"");
        Random random = new Random(3);
        for (int i = 0; i < 300; i++) {
            String changed = Pattern.compile("(?<=: )(\\d+|\\{[^{}]*})")
                    .matcher(sample)
                    .replaceAll(
                            old -> random.nextInt(12) == 0 ? values.get(random.nextInt(values.size())) : old.group());
            assertThatCode(() -> GltfFuzzer.fuzzerTestOneInput(changed.getBytes(UTF_8)))
                    .doesNotThrowAnyException();
        }
    }

    private void change(String where, String what) {
        ((ObjectNode) document.at(where)).setAll(json(what));
    }

    private static ObjectNode json(String text) {
        try {
            return (ObjectNode) JSON.readTree(text.replace('\'', '"'));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private Model load() throws IOException {
        Files.write(dir.resolve("a b.bin"), HexFormat.of().parseHex(BUFFER.replace(" ", "")));
        return load(Files.writeString(dir.resolve("a.gltf"), document.toString()));
    }

    private Model load(Path file) throws IOException {
        return Samples.read(Samples.xml(ModelImporter.read(file, warnings::add)));
    }

    private static SceneGraph.Mesh mesh(Model model) {
        return model.scene().meshes().values().iterator().next();
    }
}
