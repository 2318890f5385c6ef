package dev.vwip.bench;

import dev.vwip.net.Network;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.testkit.Flooder;
import dev.vwip.wire.MxpUrl;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAccumulator;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/**
 * Arguments: URL, participants, seconds, and the kinds of flood. The participants take turns to say a line and to ask a
 * question, fifty times a second in all, beside one flooder of each kind given.
 */
public final class Flood {
    /** For two seconds, the bubble and this program are both still compiling the code that the flood runs. */
    private static final int COLD_TURNS = 100;

    private Flood() {}

    public static void main(String[] args) throws Exception {
        MxpUrl url = MxpUrl.parse(args[0]);
        Set<UUID> honest = ConcurrentHashMap.newKeySet();
        AtomicInteger heard = new AtomicInteger();
        AtomicInteger dropped = new AtomicInteger();
        List<Participant> crowd = new ArrayList<>();
        Network network = Network.open();
        for (int i = 0; i < Integer.parseInt(args[1]); i++) {
            crowd.add(network.join(
                    url,
                    JoinOptions.as("p" + i)
                            .plain(i % 2 == 1)
                            .avatar(new Attributes().at(i % 50, 0, 0))
                            .listener(event -> {
                                if (event instanceof Event.Acted act
                                        && honest.contains(act.action().sourceObjectId())) {
                                    heard.incrementAndGet();
                                } else if (event instanceof Event.Disconnected) {
                                    dropped.incrementAndGet();
                                }
                            })));
            honest.add(crowd.get(i).avatarId());
        }
        List<String> kinds = List.of(args).subList(3, args.length);
        List<Flooder> flooders = new ArrayList<>();
        for (String kind : kinds) {
            flooders.add(new Flooder(url.resolve(), Flooder.Kind.valueOf(kind), new SecureRandom()));
            Network.open().connect(url.resolve(), flooders.get(flooders.size() - 1));
        }
        Histogram answerMs = new ConcurrentHistogram(3);
        LongAccumulator warmWorstMs = new LongAccumulator(Math::max, 0);
        int turns = 50 * Integer.parseInt(args[2]);
        for (int turn = 0; turn < turns; turn++) {
            Participant asker = crowd.get(turn % crowd.size());
            long start = System.nanoTime();
            asker.say("line " + turn);
            boolean warm = turn >= COLD_TURNS;
            var unused = asker.examine(asker.avatarId()).thenRun(() -> {
                long ms = (System.nanoTime() - start) / 1_000_000;
                answerMs.recordValue(ms);
                warmWorstMs.accumulate(warm ? ms : 0);
            });
            Thread.sleep(20);
        }
        Thread.sleep(1000);
        System.out.printf(
                "%s: %.1f%% delivered, %d of %d answered, p50 %d ms, p99 %d ms, at worst %d ms (%d after 2 s), %d dropped; the flood sent %d%n",
                kinds.size() == 1 ? kinds.get(0) : kinds.size() + " floods",
                100.0 * heard.get() / turns / crowd.size(),
                answerMs.getTotalCount(),
                turns,
                answerMs.getValueAtPercentile(50),
                answerMs.getValueAtPercentile(99),
                answerMs.getMaxValue(),
                warmWorstMs.get(),
                dropped.get(),
                flooders.stream().mapToLong(Flooder::sent).sum());
        System.exit(0);
    }
}
