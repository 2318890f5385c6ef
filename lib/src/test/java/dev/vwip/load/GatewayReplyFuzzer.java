package dev.vwip.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.table.Table;
import java.io.IOException;

/** What a gateway says to a participant of a load run after it has let it in, with a message on each line. */
public final class GatewayReplyFuzzer {
    private static final String WELCOME = """
            {"re":%s,"ok":true,"participant_id":"00000000-0000-0000-0000-000000000001","bubble":{"range":100}}""";

    private GatewayReplyFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        var unused = run(new String(data, UTF_8));
    }

    static LoadResult run(String messages) throws IOException {
        return run(messages, "say hi", 0);
    }

    /** Each answer is there before its request has returned, and yet {@code answerNanos} later by the clock. */
    static LoadResult run(String messages, String script, long answerNanos) throws IOException {
        SimulatedPlatform platform = new SimulatedPlatform();
        platform.gateway = listener -> new TextSocket() {
            @Override
            public void send(String message) {
                JsonNode request = Table.parseJson(message);
                if (request.has("id")) {
                    platform.aheadNanos = answerNanos;
                    listener.onText(WELCOME.formatted(request.path("id")));
                    platform.aheadNanos = 0;
                }
                if (request.has("avatar_id")) {
                    listener.onText(
                            "{\"event\":\"appear\",\"object\":{\"index\":1,\"id\":" + request.path("avatar_id") + "}}");
                } else if (request.path("op").asText().equals("modify")) {
                    listener.onText("{\"event\":\"ready\"}");
                } else if (request.path("op").asText().equals("say")) {
                    messages.lines().forEach(listener::onText);
                }
            }

            @Override
            public void taken() {}

            @Override
            public void close() {}
        };
        return LoadRun.at(platform, "ws://127.0.0.1:9", new LoadOptions())
                .run(SimulatedPlatform.scenario(
                        "duration: 1s\ngroups: [{name: a, participants: 1, script: " + script + "}]"));
    }
}
