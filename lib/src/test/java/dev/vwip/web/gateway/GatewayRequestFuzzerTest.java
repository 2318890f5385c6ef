package dev.vwip.web.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.testkit.Mutations;
import org.junit.jupiter.api.Test;

class GatewayRequestFuzzerTest {
    private static final byte[] SAMPLE = """
            {"op":"inject","id":1,"name":"a","at":[1,2,3],"schema":"hero","state":{"gold":"9007199254740993","bag":[{"item":"x"}]}}
            {"op":"modify","metadata":{"weight":[1,2]},"radius":2,"in_ms":50,"orientation":[0,0,0,1],"text":"hi"}
            {"op":"move","at":[1e3,0,-2.5],"facing":90}
            {"op":"act","name":"Wave","payload":{"dialect":"RAW","major":1,"base64":"AQI="}}
            {"op":"answer","to":"open","refuse":true}
            {"op":"eject","object_id":"00000000-0000-0000-0000-000000000001"}
            """.getBytes(UTF_8);

    @Test
    void aDamagedRequestIsRefusedAndNothingElseIsThrown() {
        assertThat(GatewayRequestFuzzer.accepted(SAMPLE)).isEqualTo(6);
        Mutations.of(SAMPLE, 200).forEach(GatewayRequestFuzzer::fuzzerTestOneInput);
    }
}
