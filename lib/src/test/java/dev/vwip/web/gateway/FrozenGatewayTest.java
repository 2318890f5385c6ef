package dev.vwip.web.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.table.Table;
import dev.vwip.testkit.FrozenJson;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** A client that was written for version 0.2 says the same, and must be told all that it was told then. */
class FrozenGatewayTest {
    @Test
    void theConversationGoesAsItWent() throws IOException {
        UUID id = UUID.fromString("0b0bb1e0-0000-4000-8000-000000000001");
        try (ServedBubble served = new ServedBubble(new BubbleConfig().id(id).name("west"))) {
            JsonSocket client = served.connect();
            for (String line : Files.readAllLines(TestFiles.testdata("frozen/gateway-1.txt"))) {
                if (line.startsWith(">")) {
                    client.socket.sendText(line.substring(2), true).join();
                } else {
                    JsonNode told = Table.parseJson(line.substring(2));
                    assertThatCode(() -> client.received.remove(client.await(got -> FrozenJson.hasAllOf(got, told))))
                            .as(() -> line + " among " + client.received)
                            .doesNotThrowAnyException();
                }
            }
            assertThat(client.closed.join()).isEqualTo(1000);
        }
    }
}
