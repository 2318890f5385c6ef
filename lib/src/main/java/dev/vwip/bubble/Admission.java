package dev.vwip.bubble;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.bubble.Authenticator.Access;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Program;
import dev.vwip.wire.codec.Packets;
import dev.vwip.world.space.WorldObject;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Lets participants in, and clears up after them. */
final class Admission {
    /** Passwords that may wait to be checked. Each costs real work, and anyone can ask. */
    private static final int MAX_PENDING_CHECKS = 256;

    private final Parts bubble;
    private int pendingChecks;

    Admission(Parts bubble) {
        this.bubble = bubble;
    }

    @Nullable
    SessionListener accept(Session session) {
        int limit = bubble.config.limits.connections();
        // A peer past the limit is told so, which takes a session for a moment; that room has a limit too.
        if (bubble.stopping || bubble.sessions.rememberedCount() >= 2L * limit + 1024) {
            bubble.counters.add(Counter.LIMIT_CONNECTIONS);
            return null;
        }
        return new Opening(
                bubble,
                (message, id) -> {
                    if (message instanceof Mxp.JoinRequest join) {
                        authenticate(session, join, id);
                    } else if (message instanceof Mxp.AttachRequest attach) {
                        bubble.links.accept(session, attach, id);
                    }
                },
                end -> {});
    }

    boolean isFull() {
        boolean full = bubble.members.size() + bubble.links.all().size() >= bubble.config.limits.connections();
        bubble.counters.add(Counter.LIMIT_CONNECTIONS, full ? 1 : 0);
        return full;
    }

    private void authenticate(Session session, Mxp.JoinRequest join, int requestId) {
        boolean named = join.bubbleName().isEmpty() || join.bubbleName().equals(bubble.config.name);
        if (join.bubbleId().equals(Ids.NIL) ? !named : !bubble.isSelf(join.bubbleId())) {
            refuse(session, requestId, Failure.UNKNOWN_ID);
        } else if (pendingChecks >= MAX_PENDING_CHECKS) {
            bubble.counters.add(Counter.LIMIT_PENDING_REQUESTS);
            refuse(session, requestId, Failure.UNSUPPORTED);
        } else {
            CompletableFuture<Access> access = bubble.config
                    .authenticator
                    .check(join.identifier(), join.secret())
                    .toCompletableFuture()
                    .exceptionally(failure -> Access.DENIED);
            if (access.isDone()) {
                admit(session, join, requestId, access.join());
            } else {
                pendingChecks++;
                var unused = access.thenAccept(granted -> bubble.later(() -> {
                    pendingChecks--;
                    admit(session, join, requestId, granted);
                }));
            }
        }
    }

    private void admit(Session session, Mxp.JoinRequest join, int requestId, Access access) {
        if (!session.isOpen() || bubble.stopping) {
            return;
        }
        UUID avatarId = join.avatarId().equals(Ids.NIL) ? Ids.random(bubble.config.random) : join.avatarId();
        UUID id = bubble.arrivals
                .expected(join.identifier(), avatarId)
                .orElseGet(() -> participantId(join.identifier(), avatarId));
        if (access == Access.DENIED) {
            bubble.log(join.identifier() + " at " + session.peer() + " was refused");
            refuse(session, requestId, Failure.UNAUTHORIZED);
        } else if (bubble.members.containsKey(id)) {
            refuse(session, requestId, Failure.RESERVED_ID);
        } else if (isFull()) {
            refuse(session, requestId, Failure.UNSUPPORTED);
        } else {
            welcome(new Member(bubble, session, join, id, avatarId, access == Access.DAEMON), requestId);
        }
    }

    /** The same in every bubble and after a restart, so that an owner is recognised wherever its objects go. */
    private static UUID participantId(String identifier, UUID avatarId) {
        return UUID.nameUUIDFromBytes((avatarId + identifier).getBytes(UTF_8));
    }

    private void welcome(Member member, int requestId) {
        bubble.members.put(member.id, member);
        member.session.listen(member);
        respond(member.session, requestId, Failure.NONE, member.id, member.avatarId);
        bubble.world.greet(member.viewer);
        bubble.log(member.identifier + " joined");
    }

    private void refuse(Session session, int requestId, int code) {
        bubble.counters.add(Counter.REFUSED_JOINS);
        respond(session, requestId, code, Ids.NIL, Ids.NIL);
        session.closeWhenDelivered();
    }

    private void respond(Session session, int requestId, int code, UUID participantId, UUID avatarId) {
        session.send(
                Encoded.of(response(requestId, code, participantId, avatarId)),
                Session.GENERAL_LANE,
                Order.FIRST,
                null);
    }

    Mxp.JoinResponse response(int requestId, int code, UUID participantId, UUID avatarId) {
        BubbleInfo self = bubble.self;
        return new Mxp.JoinResponse(
                requestId,
                code,
                self.id(),
                participantId,
                avatarId,
                self.name(),
                self.assetUrl(),
                self.range(),
                self.perceptionRange(),
                Packets.time(bubble.now),
                Program.EXTENDED);
    }

    /** A participant's objects go with it, apart from those that have only just been handed here. */
    void left(Member member, String how) {
        bubble.members.remove(member.id);
        if (bubble.stopping) {
            return;
        }
        bubble.world.removeViewer(member.viewer);
        for (WorldObject<Peer> object : List.copyOf(bubble.world.ownedBy(member.id))) {
            if (object.isLocal() && !bubble.arrivals.isWaiting(object)) {
                bubble.removeLocal(object, false);
            }
        }
        bubble.interactions.forget(member);
        bubble.schemas.release(member);
        bubble.log(member.identifier + " " + how);
    }
}
