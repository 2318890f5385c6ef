package dev.vwip.web.gateway;

import static dev.vwip.web.gateway.GatewayRequest.shortText;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.http.WebSocketPeer;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.RefusedException;
import dev.vwip.table.Table;
import dev.vwip.udp.Guarded;
import dev.vwip.wire.Mxp;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One connection to the gateway, from its join to its leave. It takes requests in order, and stops reading while too many
 * are unanswered, so that a sender who is too fast delays only itself.
 */
final class GatewayUser implements WebSocketPeer.Listener {
    private static final int MAX_UNANSWERED = 64;
    private static final int TURN_REQUESTS = 16;
    private static final int JOIN_SECONDS = 60;
    private static final int CREDENTIAL_BYTES = 32;
    private static final List<String> OPS = Stream.concat(
                    Stream.of("join", "leave"), GatewayOps.ALL.keySet().stream().sorted())
            .toList();

    private final WebSocketPeer socket;
    private final TextCache texts;
    private final MoveBatch moves;
    private final Downlink downlink;
    private final SchemaCatalog schemas;
    private final Supplier<CompletableFuture<JsonNode>> roster;
    private final BiFunction<JoinOptions, String, Participant> joiner;
    private final Queue<String> unread = new ArrayDeque<>();

    /** Set from the start of a join. The ops are set once that has succeeded. */
    private @Nullable Participant participant;

    private @Nullable GatewayOps ops;
    private int unanswered;
    private boolean turnDue;
    private boolean leaving;

    /** {@code joiner} starts a participant, given its options and the location to ask for. */
    GatewayUser(
            WebSocketPeer socket,
            ObjectNumbers numbers,
            TextCache texts,
            Downlink.Budget budget,
            SchemaCatalog schemas,
            Supplier<CompletableFuture<JsonNode>> roster,
            BiFunction<JoinOptions, String, Participant> joiner) {
        this.socket = socket;
        this.texts = texts;
        moves = new MoveBatch(numbers, texts);
        this.schemas = schemas;
        this.roster = roster;
        this.joiner = joiner;
        downlink = new Downlink(socket, moves, budget, this::readSoon);
        var unused = socket.loop().schedule(this::requireJoined, JOIN_SECONDS, TimeUnit.SECONDS);
    }

    private void requireJoined() {
        if (participant == null) {
            socket.close(WebSocketCloseStatus.POLICY_VIOLATION, "no join within " + JOIN_SECONDS + " s");
        }
    }

    @Override
    public void onText(String message) {
        unread.add(message);
        readSoon();
    }

    @Override
    public void onBinary() {
        respond(null, null, new BadInputException("expected a text message, not a binary one"));
    }

    @Override
    public void onWritable() {
        downlink.resume();
    }

    /** What has been read is still done, since a sender may hang up straight after its last message. */
    @Override
    public void onClosed() {
        downlink.close();
        unread.add("{\"op\":\"leave\"}");
        readSoon();
    }

    /** Requests are done in a task, and not as they are read, so that in a rush each user and each participant has its turn. */
    private void readSoon() {
        if (!turnDue && !unread.isEmpty() && !isBusy()) {
            turnDue = true;
            socket.loop().execute(this::turn);
        }
        socket.setReading(unread.size() <= 1);
    }

    private void turn() {
        for (int taken = 0; taken < TURN_REQUESTS && !unread.isEmpty() && !isBusy(); taken++) {
            Guarded.run(() -> take(unread.remove()));
        }
        turnDue = false;
        readSoon();
    }

    private boolean isBusy() {
        return (participant != null
                        && (ops == null
                                || (unanswered > 0 && !participant.writable().isDone())))
                || unanswered >= MAX_UNANSWERED
                || downlink.isBehind();
    }

    private void take(String message) {
        JsonNode id = null;
        try {
            GatewayRequest request = new GatewayRequest(message);
            id = request.id();
            perform(request.get("op", GatewayRequest::text), request);
        } catch (BadInputException | UncheckedIOException e) {
            respond(id, null, e);
        }
    }

    private void perform(String op, GatewayRequest request) {
        if (!OPS.contains(op)) {
            throw new BadInputException("op: there is no op " + Excerpt.quoted(op) + NearMiss.hint(op, OPS));
        }
        var action = GatewayOps.ALL.get(op);
        if (op.equals("leave")) {
            leave(request);
        } else if (action == null) {
            join(request);
        } else if (ops == null) {
            throw new BadInputException("op: join before you " + op);
        } else {
            var unused = await(request.id(), action.apply(ops, request));
        }
    }

    private void join(GatewayRequest request) {
        if (participant != null || leaving) {
            throw new BadInputException("op: this connection has joined already");
        }
        JoinOptions options = JoinOptions.as(request.get("name", shortText(CREDENTIAL_BYTES)));
        request.find("secret", shortText(CREDENTIAL_BYTES)).ifPresent(options::secret);
        request.find("avatar_id", GatewayRequest::uuid).ifPresent(options::avatarId);
        boolean watching = request.flag("watch");
        if (watching) {
            options.withoutAvatar();
        } else {
            options.avatar(GatewayOps.ofNew(request, this::schema));
        }
        request.finish();

        follow(joiner.apply(options, watching ? Mxp.JoinRequest.EVERYWHERE : ""), request.id(), watching);
    }

    /** Answers the join, and passes the participant's events on until its session ends. */
    private void follow(Participant joining, @Nullable JsonNode id, boolean watching) {
        Answers answers = new Answers();
        CorrectionCount corrections = new CorrectionCount();
        EventFeed feed = new EventFeed(downlink, moves, texts, answers, corrections, joining::find);
        HomeSession home = new HomeSession(joining);
        participant = joining;
        downlink.hold();
        joining.addListener(feed);
        joining.addListener(home);
        var unused = joining.ready().thenCompose(ready -> home.inView).whenComplete((ready, failure) -> {
            if (failure == null) {
                ops = new GatewayOps(joining, moves, answers, corrections, this::schema, roster);
                welcome(id, joining, watching);
                var unusedEnd = home.ended.thenAccept(this::end);
                var unusedClose = joining.closed().thenRun(moves::forgetAll);
            } else {
                joining.removeListener(feed);
                moves.forgetAll();
                participant = null;
                downlink.release(null);
                respond(id, null, failure);
            }
        });
    }

    /** A fingerprint may also be that of any object in view. */
    private Table schema(JsonNode name) {
        return schemas.find(
                GatewayRequest.text(name),
                fingerprint -> Stream.ofNullable(participant)
                        .flatMap(joined -> joined.objects().stream())
                        .flatMap(object -> Stream.ofNullable(object.table()))
                        .filter(table -> table.fingerprint().equals(fingerprint))
                        .findAny());
    }

    /** The reply comes first, then what is in view, and then the event {@code ready}. */
    private void welcome(@Nullable JsonNode id, Participant joined, boolean watching) {
        ObjectNode fields = GatewayOps.reply()
                .put("participant_id", joined.id().toString())
                .put("avatar_id", watching ? null : joined.avatarId().toString())
                .set("bubble", WorldJson.bubble(joined.bubble()));
        downlink.release(id == null ? null : success(id, fields));
        downlink.send(0, () -> EventFeed.event("ready").setAll(fields));
    }

    private void leave(GatewayRequest request) {
        request.finish();
        leaving = true;
        CompletableFuture<Void> left =
                participant == null ? CompletableFuture.completedFuture(null) : participant.leave();
        var unused = await(request.id(), GatewayOps.done(left))
                .thenRun(() -> downlink.finish(WebSocketCloseStatus.NORMAL_CLOSURE, "left"));
    }

    private void end(String reason) {
        if (!leaving) {
            downlink.send(0, () -> EventFeed.event("disconnect").put("reason", reason));
            downlink.finish(WebSocketCloseStatus.ENDPOINT_UNAVAILABLE, "the session has ended");
        }
    }

    /** The result completes once the reply has been queued, and never fails. */
    private CompletableFuture<?> await(@Nullable JsonNode id, CompletableFuture<ObjectNode> outcome) {
        unanswered++;
        return outcome.handleAsync(
                (fields, failure) -> {
                    unanswered--;
                    Guarded.run(() -> respond(id, fields, failure));
                    readSoon();
                    return true;
                },
                socket.loop());
    }

    /** A failure is told even where no reply was asked for. */
    private void respond(@Nullable JsonNode id, @Nullable ObjectNode fields, @Nullable Throwable failure) {
        ObjectNode reply =
                failure != null ? error(id, failure) : id != null && fields != null ? success(id, fields) : null;
        if (reply != null) {
            String text = reply.toString();
            downlink.send(text.length(), () -> text);
        }
    }

    private static ObjectNode success(JsonNode id, ObjectNode fields) {
        return GatewayOps.reply().<ObjectNode>set("re", id).put("ok", true).setAll(fields);
    }

    private static ObjectNode error(@Nullable JsonNode id, Throwable failure) {
        Throwable cause = failure instanceof CompletionException || failure instanceof UncheckedIOException
                ? Optional.ofNullable(failure.getCause()).orElse(failure)
                : failure;
        ObjectNode reply =
                id == null ? EventFeed.event("error") : GatewayOps.reply().set("re", id);
        reply.put("ok", false).put("error", String.valueOf(cause.getMessage()));
        return cause instanceof RefusedException refused ? reply.put("code", refused.code()) : reply;
    }
}
