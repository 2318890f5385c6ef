package dev.vwip.bubble.requests;

import dev.vwip.bubble.authority.MessageAuthority;
import dev.vwip.bubble.fanout.ActionRelay;
import dev.vwip.bubble.federation.Arrivals;
import dev.vwip.bubble.federation.Departures;
import dev.vwip.bubble.federation.Ghosts;
import dev.vwip.bubble.journal.Journal;
import dev.vwip.bubble.moderation.Moderator;
import dev.vwip.bubble.objects.ObjectChecks;
import dev.vwip.bubble.objects.PersistentObjects;
import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.bubble.peer.Request;
import dev.vwip.bubble.peer.SchemaRegistry;
import dev.vwip.io.BadInputException;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import dev.vwip.world.replica.Replica;
import dev.vwip.world.space.Viewer;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Listens to each peer that has been let in, hands its messages to whatever carries them out, and clears up after it. */
public final class PeerRouter {
    private final PersistentObjects persistent;
    private final Journal journal;
    private final FloodControl flood;
    private final MessageAuthority authority;
    private final World<Peer> world;
    private final PeerRegistry peers;
    private final SchemaRegistry schemas;
    private final ObjectChecks checks;
    private final ObjectRequests objects;
    private final InteractionRelay interactions;
    private final Moderator moderator;
    private final ActionRelay actions;
    private final Ghosts ghosts;
    private final Arrivals arrivals;
    private final Departures departures;
    private final Leavers leavers;
    private final Counters counters;

    public PeerRouter(
            World<Peer> world,
            PeerRegistry peers,
            SchemaRegistry schemas,
            ObjectChecks checks,
            ObjectRequests objects,
            InteractionRelay interactions,
            Moderator moderator,
            ActionRelay actions,
            Ghosts ghosts,
            Arrivals arrivals,
            Departures departures,
            Leavers leavers,
            Counters counters,
            FloodControl flood,
            MessageAuthority authority,
            Journal journal,
            PersistentObjects persistent) {
        this.persistent = persistent;
        this.journal = journal;
        this.authority = authority;
        this.flood = flood;
        this.world = world;
        this.peers = peers;
        this.schemas = schemas;
        this.checks = checks;
        this.objects = objects;
        this.interactions = interactions;
        this.moderator = moderator;
        this.actions = actions;
        this.ghosts = ghosts;
        this.arrivals = arrivals;
        this.departures = departures;
        this.leavers = leavers;
        this.counters = counters;
    }

    /**
     * Serves a participant from now on, and returns the listener, for messages that came before it was let in.
     *
     * @param ended is told how its session ended, in the words of the log
     */
    public SessionListener connect(Member member, Consumer<String> ended) {
        peers.add(member);
        MemberListener listener = new MemberListener(member, ended);
        member.session().listen(listener);
        flood.pauseIfInDebt(member);
        persistent.joined(member);
        return listener;
    }

    /** As for a participant. */
    public SessionListener connect(Link link, Consumer<String> ended) {
        peers.add(link);
        departures.resume(link);
        LinkListener listener = new LinkListener(link, ended);
        link.session().listen(listener);
        world.objects().forEach(departures::touched);
        return listener;
    }

    /** What participants and neighbours have in common. */
    private abstract class PeerListener implements SessionListener {
        private final Peer peer;
        private final Viewer<Peer> viewer;
        private final Consumer<String> ended;

        PeerListener(Peer peer, Viewer<Peer> viewer, Consumer<String> ended) {
            this.peer = peer;
            this.viewer = viewer;
            this.ended = ended;
        }

        /** Carries out a message that is particular to this kind of peer. */
        abstract void handle(Request request);

        /** The object that an action or a telemetry frame comes from; throws {@link Refused} if it is not the peer's. */
        abstract WorldObject<Peer> source(UUID id);

        abstract WorldObject<Peer> source(int index);

        abstract void unregister();

        /** Takes what the peer brought out of the world. */
        abstract void withdraw();

        @Override
        public final void onMessage(Message message, int messageId, int packet) {
            if (!peer.dialect().has(message.type())) {
                counters.add(Counter.UNKNOWN_TYPE);
                return;
            }
            peer.heard(message);
            Request request = new Request(peer, message, messageId, packet);
            if (peer instanceof Member member) {
                if (!member.dialect().isExtended()) {
                    member.session().askedIn(packet);
                }
                flood.carryOut(member, message.type(), () -> carryOut(request));
            } else {
                carryOut(request);
            }
        }

        final void carryOut(Request request) {
            try {
                if (peer.session().isOpen() && !peer.isExpelled() && !peers.isClosing()) {
                    journal.transact(request, () -> route(request));
                }
            } catch (Refused refused) {
                refuse(request, refused);
            } catch (BadInputException e) {
                refuse(request, Refused.invalid(String.valueOf(e.getMessage())));
            }
        }

        private void refuse(Request request, Refused refused) {
            counters.add(refused.counter());
            request.refuse(refused);
        }

        private void route(Request request) {
            Message message = request.message();
            switch (message.type()) {
                case EXAMINE_REQUEST -> {
                    flood.checkExamination(peer);
                    objects.examine(request, (Mxp.ExamineRequest) message);
                }
                case INTERACT_REQUEST -> interact(request, ((Mxp.InteractRequest) message).interaction());
                case INTERACT_RESPONSE -> interactions.answer(peer, (Mxp.InteractResponse) message);
                case ACTION_EVENT -> act((Mxp.ActionEvent) message);
                case OWNED_ACTION_EVENT -> act(((Extension.OwnedActionEvent) message).action());
                case TELEMETRY_EVENT -> transmit((Extension.TelemetryEvent) message);
                case SCHEMA_TABLE -> takeSchema((Extension.SchemaTable) message);
                case LIST_BUBBLES_REQUEST -> list((Mxp.ListBubblesRequest) message);
                case REFUSAL -> departures.explained(peer, (Extension.Refusal) message);
                case CHALLENGE_RESPONSE -> {}
                default -> handle(request);
            }
        }

        private void interact(Request request, Interaction asked) {
            if (Moderator.isAddressedBy(asked)) {
                moderator.answer(request, asked);
            } else {
                interactions.ask(request, asked);
            }
        }

        private void act(Mxp.ActionEvent action) {
            WorldObject<Peer> source = source(action.sourceObjectId());
            checks.action(action);
            if (peer instanceof Member member) {
                MessageAuthority.Allowed<Mxp.ActionEvent> allowed = authority.act(member, action);
                if (allowed.value().equals(action)) {
                    actions.relay(source, action);
                } else {
                    actions.relayAmended(source, allowed.value(), member, action);
                }
                allowed.commit().run();
            } else {
                actions.relay(source, action);
            }
        }

        private void transmit(Extension.TelemetryEvent frame) {
            WorldObject<Peer> source = source(frame.objectIndex());
            checks.telemetry(frame);
            actions.relay(source, frame);
        }

        private void takeSchema(Extension.SchemaTable schema) {
            schemas.take(peer.tables(), peer instanceof Member, schema.table());
            if (peer.tables().isOverfull()) {
                counters.add(Counter.LIMIT_SCHEMAS);
                peer.close("sent too many schemas");
            }
        }

        private void list(Mxp.ListBubblesRequest asked) {
            Stream<BubbleInfo> listed = asked.listType() == Mxp.ListBubblesRequest.HOSTED
                    ? Stream.of(peers.selfFor(peer))
                    : peers.links().stream().map(link -> peer.isSecure() ? link.joinableBy(peer) : link.info());
            peer.send(
                    new Mxp.ListBubblesResponse(listed.map(info -> info.withCenter(peer.outward(info.center())))
                            .toList()),
                    Session.GENERAL_LANE);
        }

        final void answerAndClose(Message response, String how) {
            peer.session().sendUnguaranteed(Encoded.of(response));
            peer.close(how);
        }

        /** A link never waits, since the one that replaces it follows at once. */
        @Override
        public final void onEnd(Session.End end) {
            if (peer instanceof Member) {
                leavers.add(() -> clearUp(end));
            } else {
                clearUp(end);
            }
        }

        /** Returns how many fewer pairs of a viewer and an object there are. */
        private long clearUp(Session.End end) {
            long pairs = world.pairs();
            unregister();
            if (!peers.isClosing()) {
                world.removeViewer(viewer);
                withdraw();
                interactions.forget(peer);
                schemas.release(peer.tables());
                ended.accept(peer.describe(end));
            }
            return pairs - world.pairs();
        }
    }

    private final class MemberListener extends PeerListener {
        private final Member member;

        MemberListener(Member member, Consumer<String> ended) {
            super(member, world.addParticipant(member, member.id(), member.avatarId()), ended);
            this.member = member;
            if (member.isSpectator()) {
                world.showAll(member.id());
            }
        }

        @Override
        void handle(Request request) {
            Message message = request.message();
            if (message instanceof Mxp.InjectRequest inject) {
                objects.inject(member, request, inject.object(), Extras.NONE);
            } else if (message instanceof Extension.EntityInjectRequest inject) {
                objects.inject(member, request, inject.object(), inject.extras());
            } else if (message instanceof Mxp.ModifyRequest modify) {
                change(
                        request,
                        modify.object().id(),
                        object -> objects.replace(member, request, object, modify.object()));
            } else if (message instanceof Extension.PatchRequest patch) {
                change(request, patch.objectId(), object -> objects.patch(member, request, object, patch));
            } else if (message instanceof Mxp.EjectRequest eject) {
                change(request, eject.objectId(), object -> objects.eject(member, request, object));
            } else if (message instanceof Mxp.LeaveRequest) {
                answerAndClose(new Mxp.LeaveResponse(request.id(), Failure.NONE), "left");
            } else {
                counters.add(Counter.UNKNOWN_TYPE);
            }
        }

        /** A request about an object that is between two bubbles starts afresh when the handover has ended. */
        private void change(Request request, UUID objectId, Consumer<WorldObject<Peer>> change) {
            WorldObject<Peer> object = source(objectId);
            if (!departures.defers(object, request, () -> carryOut(request))) {
                change.accept(object);
            }
        }

        @Override
        WorldObject<Peer> source(UUID id) {
            return objects.controlled(member, world.find(id));
        }

        @Override
        WorldObject<Peer> source(int index) {
            return objects.controlled(member, world.find(index));
        }

        @Override
        public void onMovement(int objectIndex, Pose pose, int packet) {
            WorldObject<Peer> object = world.find(objectIndex);
            if (object == null || !object.isLocal()) {
                counters.add(Counter.REFUSED_UNKNOWN_ID);
            } else if (!member.controls(object) || member.isExpelled()) {
                counters.add(Counter.REFUSED_UNAUTHORIZED);
            } else if (!pose.isFinite()) {
                counters.add(Counter.REFUSED_NOT_FINITE);
            } else {
                arrivals.claim(object, member);
                flood.move(member, object, pose, member.position(packet));
            }
        }

        @Override
        void unregister() {
            peers.remove(member);
        }

        /** A participant's objects go with it, apart from the persistent ones and those that have only just been handed here. */
        @Override
        void withdraw() {
            authority.leave(member);
            for (WorldObject<Peer> object : List.copyOf(world.ownedBy(member.id()))) {
                if (object.isLocal() && !object.isKept() && !arrivals.isWaiting(object)) {
                    ghosts.removeLocal(object, false);
                }
            }
            persistent.left(member);
        }
    }

    private final class LinkListener extends PeerListener {
        private final Link link;
        private final Replica replica;

        LinkListener(Link link, Consumer<String> ended) {
            super(
                    link,
                    world.addNeighbour(
                            link,
                            link.info().center(),
                            Math.max(link.info().range(), link.info().perceptionRange())),
                    ended);
            this.link = link;
            replica = ghosts.follow(
                    link,
                    fingerprint -> schemas.find(link.tables(), fingerprint),
                    id -> arrivals.stillAtSource(link, id));
        }

        @Override
        void handle(Request request) {
            Message message = request.message();
            switch (message.type()) {
                case IDENTIFY_REQUEST -> arrivals.identify(link, request, (Mxp.IdentifyRequest) message);
                case HANDOVER_REQUEST ->
                    arrivals.take(link, request, replica.read(((Mxp.HandoverRequest) message).object(), Extras.NONE));
                case ENTITY_HANDOVER_REQUEST -> {
                    Extension.EntityHandoverRequest handover = (Extension.EntityHandoverRequest) message;
                    arrivals.take(link, request, replica.read(handover.object(), handover.extras()));
                }
                case HANDOVER_CONFIRMATION ->
                    arrivals.confirm(link, ((Extension.HandoverConfirmation) message).objectId());
                case SECURE_ADDRESS_EVENT -> link.setSecureAddress((Extension.SecureAddressEvent) message);
                case IDENTIFY_RESPONSE, HANDOVER_RESPONSE -> departures.answered(link, (Message.Response) message);
                case DETACH_REQUEST -> answerAndClose(new Mxp.DetachResponse(request.id(), Failure.NONE), "was closed");
                case SYNCHRONIZATION_BEGIN_EVENT, SYNCHRONIZATION_END_EVENT, LIST_BUBBLES_RESPONSE, HANDOVER_EVENT -> {}
                default -> counters.add(Counter.UNKNOWN_TYPE, replica.apply(message, request.packet()) ? 0 : 1);
            }
        }

        @Override
        WorldObject<Peer> source(UUID id) {
            return ghost(replica.find(id));
        }

        @Override
        WorldObject<Peer> source(int index) {
            return ghost(replica.find(index));
        }

        private WorldObject<Peer> ghost(Replica.@Nullable Entry entry) {
            WorldObject<Peer> object = entry == null ? null : world.find(entry.id());
            if (object == null || object.isLocal()) {
                throw Refused.unknown("the neighbour's object");
            }
            return object;
        }

        @Override
        public void onMovement(int objectIndex, Pose pose, int packet) {
            replica.move(objectIndex, pose, packet);
        }

        @Override
        void unregister() {
            peers.remove(link);
        }

        @Override
        void withdraw() {
            departures.linkEnded(link);
            ghosts.linkEnded(link);
        }
    }
}
