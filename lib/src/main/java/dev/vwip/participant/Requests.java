package dev.vwip.participant;

import static java.util.Objects.requireNonNull;

import dev.vwip.io.BadInputException;
import dev.vwip.participant.Connection.Outcome;
import dev.vwip.wire.Message;
import dev.vwip.world.replica.Replica;
import java.io.UncheckedIOException;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Requests that are sent once, to whichever bubble knows their object, and the futures of their answers. */
final class Requests {
    private final Parts self;

    Requests(Parts self) {
        this.self = self;
    }

    <T> CompletableFuture<T> send(
            UUID objectId,
            String name,
            Function<Connection, Message> request,
            BiFunction<Connection, Message.Response, T> result) {
        Connection connection = connectionFor(objectId);
        if (connection == null) {
            return CompletableFuture.failedFuture(
                    new NoAnswerException(name + " cannot be sent: " + self.primary.describe() + " is not connected"));
        }
        Message message = request.apply(connection);
        var unused = message.encode();
        CompletableFuture<T> done = self.notices.await(name);
        connection.request(
                message,
                objectId,
                null,
                outcome -> conclude(done, name, outcome, response -> result.apply(connection, response)));
        return done;
    }

    private <T> void conclude(
            CompletableFuture<T> done, String name, Outcome outcome, Function<Message.Response, T> result) {
        try {
            if (outcome.succeeded()) {
                self.notices.complete(done, result.apply(requireNonNull(outcome.response())));
            } else {
                self.notices.fail(done, outcome.failure(name));
            }
        } catch (BadInputException e) {
            self.notices.fail(done, e);
        }
    }

    static <T> T as(Class<T> type, Message response) {
        if (!type.isInstance(response)) {
            throw new BadInputException("the bubble answered with a " + response.type());
        }
        return type.cast(response);
    }

    Connection connected(UUID objectId) {
        Connection connection = connectionFor(objectId);
        if (connection == null) {
            throw new UncheckedIOException(new NoAnswerException(self.primary.describe() + " is not connected"));
        }
        return connection;
    }

    static Replica.Entry entry(Connection connection, UUID objectId) {
        Replica.Entry entry = connection.replica.find(objectId);
        if (entry == null) {
            throw new BadInputException("object " + objectId + " is not in view");
        }
        return entry;
    }

    /** The connection for a request about an object: its home's, the one that shows it, or the avatar's. */
    @Nullable
    Connection connectionFor(UUID id) {
        OwnObject object = self.own.get(id);
        Connection connection = object != null ? object.home().joined() : self.view.sourceOf(id);
        return connection != null && connection.isJoined() ? connection : self.primary.joined();
    }
}
