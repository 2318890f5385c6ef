package dev.vwip.load.bots;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.load.gateway.GatewayFields;
import dev.vwip.load.gateway.Passenger;
import dev.vwip.load.measure.Count;
import dev.vwip.load.measure.WatchTable;
import dev.vwip.load.scenario.GroupMember;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.Participant;
import dev.vwip.participant.ParticipantListener;
import dev.vwip.participant.connection.ClientHandshake;
import dev.vwip.table.Table;
import dev.vwip.transport.Counter;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.world.Snapshot;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/** A bot that is a whole {@link Participant}, so that it can run a script and follow its objects across borders. */
final class FullBot extends Bot implements ParticipantListener, Passenger {
    private static final long LAST_ANSWER_NANOS = 5_000_000_000L;

    final Participant participant;
    final OwnTrails trails;

    private final BotScriptHost scriptHost;
    private long resends;
    private long duplicates;

    /** Until when it puts off its leave for an interaction's answer, which the bubble could not pass on afterwards. */
    private long lingersUntil = NEVER;

    FullBot(RunState run, GroupMember member, long joinDue, RandomGenerator random, long scriptSeed) {
        super(run, member, joinDue, random);
        JoinOptions options = JoinOptions.as(settings.identifier(member))
                .secret(settings.secret(member))
                .plain(settings.plain() && !isBridged())
                .dotNetIds(settings.dotNetIds())
                .farewell(Duration.ofNanos(ClientHandshake.PATIENT_FAREWELL_NANOS))
                .avatarId(avatar.id)
                .avatar(avatarAttributes())
                .listener(this);
        participant = new Participant(entrance.address, entrance.url.mxp(), options);
        trails = new OwnTrails(run.truth, participant, avatar, member.group());
        scriptHost = new BotScriptHost(this, member, scriptSeed);
        var unused = participant
                .ready()
                .whenComplete((ready, failure) -> joined(failure == null ? null : reworded(failure)));
    }

    /** Through the gateway, the MXP address that a participant names is made up. */
    private Throwable reworded(Throwable failure) {
        return isBridged() && cause(failure) instanceof NoAnswerException
                ? new NoAnswerException(String.valueOf(cause(failure).getMessage())
                        .replace(entrance.url.mxp().toString(), entrance.url.toString()))
                : failure;
    }

    private Attributes avatarAttributes() {
        Attributes attributes = Attributes.named(member.name()).at(walk.location());
        Optional.ofNullable(member.group().persona().schema()).ifPresent(attributes::schema);
        member.values().forEachEntry(attributes::set);
        return attributes;
    }

    @Override
    CompletableFuture<Void> closed() {
        return participant.closed();
    }

    @Override
    public void start(InetSocketAddress local, Runnable wake) {
        super.start(local, wake);
        participant.start(local, this::woken);
    }

    @Override
    void deliver(InetSocketAddress from, byte[] datagram, int length) {
        participant.receive(from, datagram, length, now());
    }

    @Override
    long advance() {
        if (!hasLeft()) {
            scriptHost.runDue(run.endsAt);
        }
        long deadline = participant.poll(now(), this);
        if (lingersUntil != NEVER && (!scriptHost.awaitsInteraction() || now() >= lingersUntil)) {
            lingersUntil = NEVER;
            // What does not get through is counted one by one, as each request or action fails.
            var unused = participant.leave();
            deadline = participant.poll(now(), this);
        }
        return Math.min(deadline, hasLeft() ? lingersUntil : scriptHost.nextDue(run.endsAt));
    }

    @Override
    public ObjectNode avatarFields() {
        ObjectNode fields =
                GatewayFields.pose(JsonNodeFactory.instance.objectNode(), walk.location(), walk.orientation());
        Table schema = member.group().persona().schema();
        if (schema != null) {
            requireNonNull(entrance.gateway).learn(schema);
            fields.put("schema", schema.fingerprint().toString()).set("state", member.values());
        }
        return fields;
    }

    @Override
    public void sentToGateway(int bytes) {
        synchronized (loop()) {
            tally().add(Count.BYTES_SENT, bytes);
        }
    }

    @Override
    public void receivedFromGateway(int bytes, boolean movements, long waitedNanos) {
        synchronized (loop()) {
            tally().add(Count.BYTES_RECEIVED, bytes);
            tally().add(Count.UPDATE_BYTES, movements && observer != null ? bytes : 0);
            tally().lagged(waitedNanos);
        }
    }

    @Override
    public void turnedAway(Exception reason) {
        synchronized (loop()) {
            joined(reason);
        }
    }

    @Override
    boolean hasAvatar() {
        return participant.owns(avatar.id);
    }

    @Override
    void move() {
        participant.move(avatar.id, walk.location(), walk.orientation());
    }

    @Override
    boolean moves(UUID id) {
        return trails.moves(id);
    }

    @Override
    void depart() {
        report();
        scriptHost.stop();
        trails.leave();
        lingersUntil = now() + LAST_ANSWER_NANOS;
        woken();
    }

    @Override
    void onBegin(long at) {
        Optional.ofNullable(member.group().script()).ifPresent(script -> scriptHost.start(script, at));
    }

    @Override
    void onAudit() {
        if (member.group().script() != null) {
            trails.catchUp();
        }
        report();
    }

    private void report() {
        Map<Counter, Long> counters = participant.counters();
        long resent = counters.getOrDefault(Counter.RESENDS, 0L);
        long repeated = counters.getOrDefault(Counter.DUPLICATES, 0L);
        tally().add(Count.RESENDS, resent - resends);
        tally().add(Count.DUPLICATES, repeated - duplicates);
        resends = resent;
        duplicates = repeated;
    }

    @Override
    public void onEvent(Event event) {
        if (event instanceof Event.Acted acted) {
            scriptHost.heard(acted.action().sourceObjectId());
        } else if (event instanceof Event.Disconnected broken) {
            scriptHost.disconnected();
            disconnected(broken.reason());
        } else if (event instanceof Event.Interacted asked && !scriptHost.isRunning()) {
            asked.answer().send(Failure.UNSUPPORTED, asked.interaction().name(), Payload.NONE);
        } else if (!hasLeft()) {
            perceived(event);
        }
    }

    private void perceived(Event event) {
        if (event instanceof Event.Appeared appeared && observer != null) {
            Snapshot object = appeared.object();
            Pose pose = new Pose().set(object.location(), Quat.IDENTITY);
            var unused = observer.appeared(WatchTable.key(object.id()), object.id(), pose, now(), tally());
        } else if (event instanceof Event.Modified changed && observer != null && isBridged()) {
            // A gateway's change says where the object is, and takes the place of a movement that was waiting.
            Pose pose = new Pose().set(changed.object().location(), Quat.IDENTITY);
            var unused = observer.moved(WatchTable.key(changed.object().id()), pose, now(), tally());
        } else if (event instanceof Event.Disappeared gone && observer != null) {
            observer.disappeared(WatchTable.key(gone.object().id()), now(), tally());
        } else if (event instanceof Event.Joined joined && !isReady()) {
            welcomed(joined.bubble().range(), joined.bubble().perceptionRange(), joined.extended());
        }
    }

    @Override
    public void onMovement(UUID objectId, Pose pose) {
        long key = WatchTable.key(objectId);
        if (observer != null && !hasLeft() && !observer.moved(key, pose, now(), tally())) {
            observer.strangerMoved(key, objectId, pose, now(), tally());
        }
    }

    @Override
    public void onLost(Snapshot object, String reason) {
        tally().failed("an object is lost: " + reason, 1);
    }

    @Override
    public void onRefused(String reason) {
        tally().failed("a message was refused: " + reason, 1);
    }
}
