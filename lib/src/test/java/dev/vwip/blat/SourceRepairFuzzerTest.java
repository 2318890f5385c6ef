package dev.vwip.blat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class SourceRepairFuzzerTest {
    private static final String X3D = """
            <X3D><head><unit category="length" conversionFactor="2"/></head><Scene>
              <Transform DEF="a" center="1 0 0" rotation="0 1 0 1"><Switch whichChoice="0">
                <Shape DEF="b"><Appearance><ImageTexture url="c"/></Appearance><Box size="1 1 1"/></Shape>
              </Switch><Shape USE="b"/></Transform><Inline url="none"/>
              <TimeSensor DEF="t" cycleInterval="2"/><PositionInterpolator DEF="p" key="0 1" keyValue="0 0 0 1 1 1"/>
              <ROUTE fromNode="t" toNode="p" toField="set_fraction"/><ROUTE fromNode="p" toNode="a" toField="scale"/>
            </Scene></X3D>""";
    private static final List<String> VALUES =
            List.of("", "a", "b", "t", "-1", "0", "3e38", "NaN", "a.x3d", "#slide", "1 2");

    @Test
    void survivesSeededDamage() throws IOException {
        Random random = new Random(1);
        int mended = 0;
        for (int i = 0; i < 300; i++) {
            String xml = Pattern.compile("(?<==\")[^\"]*")
                    .matcher(i % 2 == 0 ? X3D : ModelImporterTest.COLLADA)
                    .replaceAll(value ->
                            random.nextInt(8) == 0 ? VALUES.get(random.nextInt(VALUES.size())) : value.group());
            mended += SourceRepairFuzzer.mends(xml.getBytes(UTF_8)) ? 1 : 0;
        }
        assertThat(mended).isBetween(100, 299);
    }
}
