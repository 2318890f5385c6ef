package dev.vwip.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShippedSchemasTest {
    private static Table load(String name) throws IOException {
        return Table.fromBytes(
                Table.load(TestFiles.testdata("schemas/" + name + ".xml")).toBytes());
    }

    private static JsonNode json(String text) {
        return Table.parseJson(text.replace('\'', '"'));
    }

    @Test
    void aPropIsPresenceBitsAndValues() throws IOException {
        Table prop = load("prop");
        JsonNode values = json("{'name':'Crate','mesh':'c.blat','open':true}");
        byte[] payload = prop.encode(values);
        // open is present (1) and true (1), six more groups are absent; then the two texts.
        assertThat(HexFormat.of().formatHex(payload)).isEqualTo("03" + "054372617465" + "06632e626c6174");
        assertThat(prop.decode(payload)).isEqualTo(values);
        assertThat(prop.bitsByProperty(payload)).isEqualTo(Map.of("name", 48, "mesh", 56, "open", 1));
    }

    @Test
    void anAvatarNeedsOnlyANameAndAMesh() throws IOException {
        Table avatar = load("avatar");
        byte[] bare = avatar.encode(json("{'name':'Ada','mesh':'sha256:00ff'}"));
        byte[] hurt = avatar.update(bare, json("{'health':42}"));
        assertThat(avatar.delta(bare, hurt)).containsExactly(1, 2 * 5, 42);
        assertThat(avatar.apply(bare, avatar.delta(bare, hurt))).isEqualTo(hurt);
        assertThat(avatar.update(hurt, json("{'health':null}"))).isEqualTo(bare);
        assertThatThrownBy(() -> avatar.parseValue("helth", "1"))
                .hasMessage("unknown property 'helth'; did you mean 'health'?");
    }

    @Test
    void keysOfAnotherArmTurnACarIntoAPlane() throws IOException {
        Table vehicle = load("vehicle");
        byte[] car = vehicle.encode(json("{'name':'V','mesh':'v','fuel':1,'steering':0.5,'gear':'park'}"));
        byte[] plane = vehicle.update(car, json("{'stick':[0.3,-1],'wheels_down':true}"));
        assertThat(vehicle.decode(plane))
                .isEqualTo(json("{'name':'V','mesh':'v','fuel':1,'stick':[0.3,-1],'wheels_down':true}"));
        assertThat(vehicle.apply(car, vehicle.delta(car, plane))).isEqualTo(plane);
    }

    @Test
    void theSourceDocumentsExampleSharesANameBetweenArms() throws IOException {
        Table example = Table.load(TestFiles.shared("source-documents/example-schema.xml"));
        byte[] still = example.encode(json("{'name':'a','mesh':'m'}"));
        byte[] moving = example.update(still, json("{'idle':'i'}"));
        assertThat(still[0]).isEqualTo((byte) 0);
        assertThat(moving[0]).isEqualTo((byte) 1);
        assertThat(example.decode(moving)).isEqualTo(json("{'name':'a','mesh':'m','idle':'i'}"));
        assertThat(example.update(moving, json("{'idle':null}"))).isEqualTo(still);
    }
}
