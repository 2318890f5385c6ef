package dev.vwip.web.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.http.WebSocketPeer;
import dev.vwip.udp.RealClock;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What goes to one user, as fast as that reads it. Replies and events wait in order, and become text only when they can be
 * sent. Movements go once a tick, when nothing else waits.
 */
final class Downlink {
    private static final long TICK_NANOS = 40_000_000;

    /** What a message weighs apart from its payloads. */
    private static final int MESSAGE_BYTES = 128;

    private static final int MAX_BYTES = 32 << 20;

    /** A user with more than this waiting is behind: its requests wait, and it is dropped if memory is short. */
    private static final int BEHIND_BYTES = 1 << 20;

    /** The most that one user is sent before the others have their turn. */
    private static final int TURN_BYTES = 64 << 10;

    /** What all users together may have waiting. */
    static final class Budget {
        private final AtomicLong freeBytes = new AtomicLong(Runtime.getRuntime().maxMemory() / 8);
    }

    private record Waiting(Supplier<?> message, int bytes) {}

    private final WebSocketPeer socket;
    private final MoveBatch moves;
    private final Budget budget;
    private final Runnable progressed;
    private final Deque<Waiting> queue = new ArrayDeque<>();
    private long bytes;
    private long tickAt;
    private boolean turnDue;
    private boolean tickDue;
    private boolean held;
    private boolean closed;
    private Runnable whenEmpty = () -> {};

    /** {@code progressed} runs after each turn of sending. */
    Downlink(WebSocketPeer socket, MoveBatch moves, Budget budget, Runnable progressed) {
        this.socket = socket;
        this.moves = moves;
        this.budget = budget;
        this.progressed = progressed;
    }

    /** The message is what the supplied object prints as. */
    void send(int payloadBytes, Supplier<?> message) {
        if (!closed) {
            queue.addLast(new Waiting(message, MESSAGE_BYTES + payloadBytes));
            queued(MESSAGE_BYTES + payloadBytes);
        }
    }

    /** Sends nothing until {@link #release}. */
    void hold() {
        held = true;
    }

    /** Sends what was held back, behind the given message if there is one. */
    void release(@Nullable JsonNode first) {
        held = false;
        if (first != null && !closed) {
            queue.addFirst(new Waiting(() -> first, 0));
        }
        resume();
    }

    private void queued(int added) {
        count(added);
        if (bytes > MAX_BYTES || (isBehind() && budget.freeBytes.get() < 0)) {
            close();
            socket.close(WebSocketCloseStatus.TRY_AGAIN_LATER, "too much is waiting to be read");
        } else {
            resume();
        }
    }

    private void count(long added) {
        bytes += added;
        budget.freeBytes.addAndGet(-added);
    }

    boolean isBehind() {
        return bytes > BEHIND_BYTES;
    }

    /** Has a turn of sending follow soon. */
    void resume() {
        if (!turnDue) {
            turnDue = true;
            socket.loop().execute(this::turn);
        }
    }

    private void turn() {
        turnDue = false;
        for (int sent = 0; sent < TURN_BYTES && canSend() && !queue.isEmpty(); ) {
            Waiting next = queue.remove();
            count(-next.bytes());
            String text = next.message().get().toString();
            ByteBuf utf8 = socket.buffer(ByteBufUtil.utf8Bytes(text));
            sent += ByteBufUtil.reserveAndWriteUtf8(utf8, text, utf8.capacity());
            socket.write(utf8);
        }
        socket.flush();
        if (queue.isEmpty()) {
            whenEmpty.run();
            moved();
        } else if (canSend()) {
            resume();
        }
        progressed.run();
    }

    private boolean canSend() {
        return !held && socket.isWritable();
    }

    /** Has the batch sent at the next tick. */
    void moved() {
        if (!tickDue) {
            tickDue = true;
            var unused = socket.loop().schedule(this::tick, tickAt - RealClock.nowNanos(), TimeUnit.NANOSECONDS);
        }
    }

    private void tick() {
        tickDue = false;
        if (!canSend() || !queue.isEmpty()) {
            return;
        }
        ByteBuffer message = moves.drain();
        if (message.hasRemaining()) {
            tickAt = RealClock.nowNanos() + TICK_NANOS;
            socket.write(socket.buffer(message.remaining()).writeBytes(message));
            socket.flush();
        }
    }

    /** Closes the connection once what waits has gone. */
    void finish(WebSocketCloseStatus status, String reason) {
        whenEmpty = () -> socket.close(status, reason);
        resume();
    }

    void close() {
        closed = true;
        queue.clear();
        count(-bytes);
    }
}
