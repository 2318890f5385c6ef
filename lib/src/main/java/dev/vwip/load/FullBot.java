package dev.vwip.load;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.ParticipantListener;
import dev.vwip.transport.Counter;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.world.Snapshot;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/** A bot that is a whole {@link Participant}, so that it can run a script and follow its objects across borders. */
final class FullBot extends Bot implements ParticipantListener {
    final Participant participant;
    final Mover mover;

    private final Performer performer;
    private long resends;
    private long duplicates;

    FullBot(Crowd crowd, Seat seat, long joinDue, RandomGenerator random, long scriptSeed) {
        super(crowd, seat, joinDue, random);
        JoinOptions options = JoinOptions.as(crowd.identifier(seat))
                .secret(crowd.options.secret)
                .plain(crowd.options.plain)
                .dotNetIds(crowd.options.dotNetIds)
                .avatarId(avatar.id)
                .avatar(Attributes.named(seat.name()).at(walk.location()))
                .listener(this);
        participant = new Participant(crowd.address, crowd.url, options);
        mover = new Mover(crowd, participant, avatar, seat.group());
        performer = new Performer(this, seat, scriptSeed);
        var unused = participant.ready().whenComplete((ready, failure) -> joined(failure));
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
            performer.runDue(crowd.endsAt);
        }
        long deadline = participant.poll(now(), this);
        return hasLeft() ? deadline : Math.min(deadline, performer.nextDue(crowd.endsAt));
    }

    @Override
    boolean move() {
        boolean owned = participant.owns(avatar.id);
        if (owned) {
            participant.move(avatar.id, walk.location(), walk.orientation());
        }
        return owned;
    }

    @Override
    boolean moves(UUID id) {
        return mover.moves(id);
    }

    @Override
    void depart() {
        report();
        mover.leave();
        var unused = participant.leave();
    }

    @Override
    void onBegin(long at) {
        Optional.ofNullable(seat.group().script()).ifPresent(script -> performer.start(script, at));
    }

    @Override
    void onAudit() {
        if (seat.group().script() != null) {
            mover.catchUp();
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
        if (hasLeft()) {
            return;
        }
        if (event instanceof Event.Appeared appeared && observer != null) {
            Snapshot object = appeared.object();
            Pose pose = new Pose().set(object.location(), Quat.IDENTITY);
            var unused = observer.appeared(Watches.key(object.id()), object.id(), pose, now(), tally());
        } else if (event instanceof Event.Disappeared gone && observer != null) {
            observer.disappeared(Watches.key(gone.object().id()), now(), tally());
        } else if (event instanceof Event.Acted acted) {
            performer.heard(acted.action().sourceObjectId());
        } else if (event instanceof Event.Interacted asked && !performer.isRunning()) {
            asked.answer().send(Failure.UNSUPPORTED, asked.interaction().name(), Payload.NONE);
        } else if (event instanceof Event.Disconnected broken) {
            performer.disconnected();
            disconnected(broken.reason());
        } else if (event instanceof Event.Joined joined && !isReady()) {
            welcomed(joined.bubble().range(), joined.bubble().perceptionRange(), joined.extended());
        }
    }

    @Override
    public void onMovement(UUID objectId, Pose pose) {
        long key = Watches.key(objectId);
        if (observer != null && !hasLeft() && !observer.moved(key, pose, now(), tally())) {
            observer.strangerMoved(key, objectId, pose, now(), tally());
        }
    }
}
