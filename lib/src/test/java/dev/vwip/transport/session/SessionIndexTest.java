package dev.vwip.transport.session;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SessionIndexTest {
    private record Key(InetSocketAddress peer, int sessionId) {}

    /** The last two have the same hash code as each other, and as the first. */
    private static final List<String> HOSTS = List.of("127.0.0.1", "127.0.0.2", "7f00:1::", "0:0:7f00:1::");

    @Property(seed = "1", tries = 30)
    void agreesWithAHashMap(@ForAll long seed) {
        Random random = new Random(seed);
        Sessions node = new Sessions(random, new Counters(), SessionLimits.DEFAULT, session -> null);
        SessionIndex pairings = new SessionIndex(random.nextLong());
        Map<Key, Session> expected = new HashMap<>();
        for (int i = 0; i < 1500; i++) {
            Key key = new Key(
                    new InetSocketAddress(HOSTS.get(random.nextInt(4)), 1 + random.nextInt(8)), random.nextInt(-4, 4));
            Session known = expected.get(key);
            assertThat(pairings.find(key.peer(), key.sessionId())).isSameAs(known);
            Session fresh = new Session(node, key.peer(), true, 0);
            if (known == null) {
                pairings.add(fresh, fresh.peer(), key.sessionId());
                expected.put(key, fresh);
            } else {
                pairings.remove(random.nextBoolean() ? requireNonNull(expected.remove(key)) : fresh);
            }
        }
    }
}
