package dev.vwip.web.viewer;

import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.capture.history.Viewpoint;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The topic, connection and object of every message, in ten bytes each, so that messages can be filtered and counted
 * without reading them. Messages go by their numbers, from 1.
 */
final class MessageCatalog {
    /** The object that a message is about, as it was called then. */
    record Subject(UUID id, String name, @Nullable Table table) {}

    /** The topic and the flags take two bytes, and the others four. */
    private static final int BYTES_EACH = 10;

    private static final Topic[] TOPICS = Topic.values();

    final BitSet fromBubble = new BitSet();

    /** Of all the messages that tell of one happening, the first. These are a bubble's events. */
    final BitSet firstToTell = new BitSet();

    /** The messages that tell a participant something, or in which it comes, goes or asks. These are its events. */
    final BitSet newsToPeer = new BitSet();

    /** For each response that made a change, the request that says which. */
    final Int2IntMap requests = new Int2IntOpenHashMap();

    private final List<CapturedPeer> connections;
    private final byte[] topics;
    private final int[] peers;
    private final @Nullable Subject[] subjects;

    MessageCatalog(WorldHistory history) {
        long most = Math.min(Runtime.getRuntime().maxMemory() / 3 / BYTES_EACH, Integer.MAX_VALUE - 16);
        if (history.messages() > most) {
            throw new BadInputException("it has " + history.messages() + " messages, and this heap can show " + most
                    + "; `vwip capture cut` takes a part");
        }
        connections = history.connections();
        topics = new byte[(int) history.messages() + 1];
        peers = new int[topics.length];
        subjects = new Subject[topics.length];
    }

    void put(int number, Topic topic, CapturedPeer peer, @Nullable Subject subject) {
        topics[number] = (byte) topic.ordinal();
        peers[number] = peer.number();
        subjects[number] = subject;
    }

    Topic topic(int number) {
        return TOPICS[topics[number]];
    }

    @Nullable
    Subject subject(int number) {
        return subjects[number];
    }

    /** The messages that a viewpoint hears. A bubble's include those of every link. */
    IntPredicate heardBy(Viewpoint viewpoint) {
        BitSet heard = new BitSet();
        connections.stream()
                .filter(peer -> viewpoint.hears(peer) || (peer.isLink() && !(viewpoint instanceof CapturedPeer)))
                .forEach(peer -> heard.set(peer.number()));
        return number -> heard.get(peers[number]);
    }

    IntPredicate eventsOf(Viewpoint viewpoint) {
        BitSet events = viewpoint instanceof CapturedPeer ? newsToPeer : firstToTell;
        IntPredicate heard = heardBy(viewpoint);
        return number -> events.get(number) && heard.test(number);
    }

    IntPredicate about(UUID id) {
        return number -> {
            Subject subject = subjects[number];
            return subject != null && subject.id().equals(id);
        };
    }

    /** The messages that have passed at a position, the latest first. */
    IntStream backwards(int position) {
        return IntStream.iterate(position, number -> number > 0, number -> number - 1);
    }

    /** Of the wanted messages, up to so many that have passed at a position, and as many that are still to come. */
    List<Integer> around(int position, int count, IntPredicate wanted) {
        List<Integer> found = new ArrayList<>();
        backwards(position).filter(wanted).limit(count).sorted().forEach(found::add);
        IntStream.range(position + 1, topics.length).filter(wanted).limit(count).forEach(found::add);
        return found;
    }
}
