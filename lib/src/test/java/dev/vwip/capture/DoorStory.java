package dev.vwip.capture;

import dev.vwip.capture.history.WorldHistory;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Participant;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.UUID;

/** Ada opens her door at 1 s. Nothing reaches bob from then until 3 s, so the door stays shut for him, and not for cleo. */
public final class DoorStory {
    private DoorStory() {}

    public static byte[] record(long seed) throws IOException {
        RecordedWorld world = new RecordedWorld(seed);
        Participant ada = world.join("ada", false);
        Participant bob = world.join("bob", false);
        Participant cleo = world.join("cleo", true);
        UUID door = world.prop(ada, "door");
        InetSocketAddress bobs;
        try (WorldHistory joins = RecordedWorld.history(world.capture())) {
            bobs = joins.participant("bob", 1).address().toSocketAddress();
        }
        world.network.run(1000);
        world.network.drop(datagram -> datagram.to().equals(bobs));
        world.network.await(ada.modify(door, new Attributes().set("open", true).set("name", "Secret gate")));
        world.network.run(2000);
        world.network.heal();
        world.network.run(1500);
        world.network.await(ada.modify(door, new Attributes().metadata("note", "mind the step")));
        cleo.say("hello, ada");
        ada.move(ada.avatarId(), new Vec3(2, 0, 0));
        world.network.run(1000);
        for (Participant participant : List.of(ada, bob, cleo)) {
            world.network.await(participant.leave());
        }
        return world.capture();
    }
}
