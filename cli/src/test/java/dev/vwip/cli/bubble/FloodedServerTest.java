package dev.vwip.cli.bubble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.Vwip;
import dev.vwip.net.Network;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.testkit.Flooder;
import dev.vwip.testkit.Flooder.Kind;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A real bubble in a small heap, beside every kind of flood at once. */
class FloodedServerTest {
    private static long count(Served served, String counter) throws Exception {
        return served.get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith("vwip_" + counter + "_total"))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.indexOf(' '))))
                .sum();
    }

    @Test
    void refusesAtItsLimitsAndServesTheOthersStill() throws Exception {
        Object[] options = {"--http", "127.0.0.1:0", "--max-fanout-rate", 4_000_000};
        ProcessBuilder process = Vwip.process(Served.arguments(options));
        process.command().addAll(1, List.of("-Xmx64m", "-XX:+ExitOnOutOfMemoryError"));
        try (Served served = new Served(process);
                Network honest = Network.open()) {
            Participant ada = honest.join(served.url, JoinOptions.as("ada"));
            AtomicInteger heard = new AtomicInteger();
            honest.join(served.url, JoinOptions.as("bob").listener(event -> {
                if (event instanceof Event.Acted act
                        && act.action().sourceObjectId().equals(ada.avatarId())) {
                    heard.incrementAndGet();
                }
            }));
            int said = 0;
            try (Network rude = Network.open()) {
                InetSocketAddress address = served.url.resolve();
                for (Kind kind : Kind.values()) {
                    rude.connect(address, new Flooder(address, kind, new SecureRandom()));
                }
                for (String counter : List.of("senders_slowed", "movements_postponed", "limit_memory")) {
                    Served.eventually(() -> count(served, counter), count -> count > 0);
                }
                for (; said < 20; said++) {
                    Network.await(ada.sayConfirmed("still here", 0));
                }
            }
            int all = said;
            Served.eventually(heard::get, count -> count == all);
            assertThat(served.log().lines())
                    .filteredOn(line -> line.contains("ada ") || line.contains("bob "))
                    .allMatch(line -> line.endsWith("joined"))
                    .hasSize(2);
            assertThat(count(served, "internal_errors")).isZero();
            assertThat(served.stop()).isZero();
        }
    }
}
