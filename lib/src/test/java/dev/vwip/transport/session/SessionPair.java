package dev.vwip.transport.session;

import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Program;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/** The base of tests of two bare sessions in virtual time. */
abstract class SessionPair {
    static final Encoded JOIN = Encoded.of(new Mxp.JoinRequest(Ids.NIL, Ids.NIL, "", "", "", "", 0, "", Program.PLAIN));

    /** One end, which keeps what it is given and answers a JOIN_REQUEST. */
    static final class End implements Node, SessionListener {
        final Counters counters = new Counters();
        final List<Mxp.ActionEvent> actions = new ArrayList<>();
        final Sessions sessions;
        Session session;
        Session.End end;
        Runnable wake;

        End(SimulatedNetwork network) {
            sessions = new Sessions(network.random(), counters, SessionLimits.DEFAULT, accepted -> {
                session = accepted;
                return this;
            });
        }

        @Override
        public void start(InetSocketAddress local, Runnable wake) {
            this.wake = wake;
        }

        @Override
        public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
            sessions.receive(from, datagram, length, nowNanos);
        }

        @Override
        public long poll(long nowNanos, Outbox out) {
            sessions.flushQueued(nowNanos, out);
            return sessions.poll(nowNanos, out);
        }

        @Override
        public void onMessage(Message message, int messageId, int packet) {
            if (message instanceof Mxp.ActionEvent action) {
                actions.add(action);
            } else if (message instanceof Mxp.JoinRequest) {
                session.send(Encoded.of(new Mxp.InjectResponse(messageId, 0)), 0, Order.FIRST, null);
            }
        }

        @Override
        public void onMovement(int objectIndex, Pose pose, int packet) {}

        @Override
        public void onEnd(Session.End end) {
            this.end = end;
        }

        void send(int lane, int number, int bytes, Order order) {
            session.send(
                    Encoded.of(new Mxp.ActionEvent("" + lane, Ids.NIL, number, Payload.text("x".repeat(bytes)))),
                    lane,
                    order,
                    null);
            wake.run();
        }
    }

    SimulatedNetwork network;
    End client;
    End server;
    InetSocketAddress serverAddress;

    void connect(long seed) {
        connect(seed, 0);
    }

    void connect(long seed, int extension) {
        open(seed);
        client.session.establish(extension);
        server.session.establish(extension);
        network.run(90);
    }

    /** Sends the JOIN, and lets nobody in. */
    void open(long seed) {
        network = new SimulatedNetwork(seed);
        server = new End(network);
        client = new End(network);
        serverAddress = network.add(server);
        client.session = client.sessions.open(serverAddress);
        client.session.listen(client);
        client.session.send(JOIN, 0, Order.FIRST, null);
        network.add(client);
        network.run(10);
    }
}
