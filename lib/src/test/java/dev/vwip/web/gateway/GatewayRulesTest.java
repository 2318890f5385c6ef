package dev.vwip.web.gateway;

import static dev.vwip.web.gateway.JsonSocket.json;
import static dev.vwip.web.gateway.JsonSocket.until;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.bubble.BubbleStatus;
import dev.vwip.participant.Attributes;
import dev.vwip.table.Table;
import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(90)
class GatewayRulesTest {
    @AutoClose
    private final ServedBubble served = new ServedBubble(new BubbleConfig().maxSpeed(5));

    GatewayRulesTest() throws IOException {}

    private Vec3 where(String name) {
        return served.bubble.objects().stream()
                .map(BubbleStatus.Resident::object)
                .filter(object -> object.name().equals(name))
                .findFirst()
                .orElseThrow()
                .location();
    }

    @Test
    void aMovementFromBeforeACorrectionIsDropped() {
        JsonSocket ada = served.join("ada");
        ada.ok("{'op':'inject','name':'hat','attach_to':'%s','offset':[0,2,0]}", ada.avatarId());
        ada.ok("{'op':'move','at':[500,0,0],'correction':0}");
        JsonNode correct = ada.event("correct");
        assertThat(correct.at("/object/location")).isEqualTo(json("[0.0,0.0,0.0]"));
        assertThat(ada.event("error").path("error").asText()).contains("faster than 5 m/s");

        assertThat(ada.ok("{'op':'move','at':[1,0,0],'correction':0}")
                        .path("dropped")
                        .asBoolean())
                .isTrue();
        assertThat(ada.ok("{'op':'move','at':[2,0,0],'correction':%s}", correct.path("correction"))
                        .has("dropped"))
                .isFalse();
        until(() -> where("hat").equals(new Vec3(2, 2, 0)));
    }

    @Test
    void anObjectThatIsInjectedAgainLosesWhatTheBubbleWrote() throws IOException {
        Table hero = Table.load(TestFiles.testdata("game/hero.xml"));
        served.joinByUdp("bob")
                .inject(Attributes.named("model").schema(hero).set("name", "Bob"))
                .join();
        JsonSocket ada = served.join("ada");
        String inject = "{'op':'inject','name':'hero','schema':'%s','state':{'name':'Ada','coins':9},'again':%s}";

        assertThat(ada.ask(inject, hero.fingerprint(), false).path("error").asText())
                .contains("only the bubble writes");
        ada.ok(inject, hero.fingerprint(), true);
        assertThat(ada.event("appear", "hero").at("/object/state/coins")).isEqualTo(json("0"));
    }
}
