package dev.vwip.bubble;

import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Program;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * Gives a bubble and a participant whatever a peer might send. The input is records of a role, a type code, a length
 * and a body; some go out as they are, and the rest as sound frames of an open session.
 */
public final class DatagramFuzzer {
    private DatagramFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        TestBubble stage = new TestBubble(new BubbleConfig().range(100));
        Participant bystander = stage.join("bystander", 0);
        RawPeer member = stage.rawExtended().enter(0);
        RawPeer link = stage.rawExtended();
        link.ask(
                new Mxp.AttachRequest(
                        Ids.NIL,
                        new BubbleInfo(new UUID(9, 9), "", "", Ids.NIL, "", 1, new Vec3(150, 0, 0), 100, 200, 0),
                        Program.EXTENDED),
                Mxp.AttachResponse.class);
        Impostor impostor = new Impostor(stage.network);

        for (ByteBuffer in = ByteBuffer.wrap(data); in.remaining() >= 4; ) {
            int role = in.get() & 3;
            int type = in.get() & 0xff;
            byte[] body = new byte[Math.min(in.getShort() & 0x7ff, in.remaining())];
            in.get(body);
            switch (role) {
                case 0 -> member.transmit(body);
                case 1 -> member.datagrams(type, body).forEach(member::transmit);
                case 2 -> link.datagrams(type, body).forEach(link::transmit);
                default -> impostor.send(type, body);
            }
            stage.network.run(20);
        }

        // Junk stops nothing.
        stage.done(bystander.examine(bystander.avatarId()));
    }

    /** A bubble that lets a participant in, and then says anything. */
    private static final class Impostor {
        private final RawPeer bubble;

        Impostor(SimulatedNetwork network) {
            InetSocketAddress participant = new InetSocketAddress(InetAddress.getLoopbackAddress(), 9);
            bubble = new RawPeer(network, participant, Program.EXTENDED);
            network.add(
                    participant,
                    new Participant(
                            bubble.address,
                            MxpUrl.of(bubble.address, Ids.NIL),
                            JoinOptions.as("victim")
                                    .avatarId(new UUID(1, 1))
                                    .random(network.random())
                                    .listener(event -> {})));
            network.run(20);
            bubble.send(new Mxp.JoinResponse(
                    1, 0, new UUID(2, 2), new UUID(3, 3), new UUID(1, 1), "", "", 0, 0, 0, Program.EXTENDED));
        }

        void send(int type, byte[] body) {
            bubble.datagrams(type, body).forEach(bubble::transmit);
        }
    }
}
