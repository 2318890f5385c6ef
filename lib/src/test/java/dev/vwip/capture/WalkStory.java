package dev.vwip.capture;

import dev.vwip.participant.Participant;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Three participants with version 2 of the extension, who walk for five seconds: one straight on, one turning, and one flying. */
public final class WalkStory {
    public static final int STEPS = 50;

    private WalkStory() {}

    /** As recorded at the bubble, less the given share of its datagrams of movements. */
    public static byte[] record(double lost) throws IOException {
        RecordedWorld world = new RecordedWorld(1);
        List<Participant> walkers = new ArrayList<>();
        for (String name : List.of("straight", "turning", "flying-with-a-name-in-two-blocks")) {
            walkers.add(world.join(name, false));
        }
        world.prop(walkers.get(0), "door");
        for (int step = 1; step <= STEPS; step++) {
            for (int i = 0; i < walkers.size(); i++) {
                walkers.get(i).move(walkers.get(i).avatarId(), location(i, step), orientation(i, step));
            }
            world.network.run(100);
        }
        world.network.run(1000);
        Random random = new Random(1);
        return Coded.encode(Coded.json(world.capture(), Listing.Option.PACKETS)
                .out()
                .lines()
                .filter(line -> !line.contains(MessageType.MOVEMENT_BATCH_EVENT.name()) || random.nextDouble() >= lost)
                .collect(Collectors.joining("\n")));
    }

    public static Vec3 location(int walker, int step) {
        return new Vec3(0.14f * step - 3, walker == 2 ? 0.05f * step : 0, 10 * walker - 0.033f * step);
    }

    private static Quat orientation(int walker, int step) {
        Quat yaw = Quat.yaw(walker * step * 0.3);
        return walker == 2 ? new Quat(yaw.y() * 0.6f, yaw.y() * 0.8f, 0, yaw.w()) : yaw;
    }

    /** What a recorder would have that began so much later. */
    public static byte[] after(byte[] capture, long millis) throws IOException {
        Coded packets = Coded.json(capture, Listing.Option.PACKETS);
        Instant from = Instant.parse(packets.column("/time").get(0)).plus(Duration.ofMillis(millis));
        return Coded.encode(packets.lines().stream()
                .filter(line -> Instant.parse(line.get("time").asText()).isAfter(from))
                .map(Object::toString)
                .collect(Collectors.joining("\n")));
    }
}
