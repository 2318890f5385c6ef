package dev.vwip.script.runtime;

import dev.vwip.io.BadInputException;
import dev.vwip.participant.Event;
import dev.vwip.participant.Participant;
import dev.vwip.participant.ParticipantListener;
import dev.vwip.script.render.EventPrinter;
import dev.vwip.script.render.ObjectText;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A participant, and what a script keeps about it. */
public final class ScriptActor implements ParticipantListener {
    /** How many things heard are kept for {@code expect}, which may be reached after they have happened. */
    static final int REMEMBERED = 256;

    /** Something said, done or asked. */
    public record Heard(boolean interaction, String name, String from, String text) {}

    /** How to answer an interaction. */
    public record Reply(int failureCode, String text) {}

    public static final String ANY_INTERACTION = "";

    /** The objects that it injected, by name. */
    public final Map<String, UUID> own = new ConcurrentHashMap<>(2);

    /** By the name of the interaction. */
    public final Map<String, Reply> replies = new ConcurrentHashMap<>(2);

    public boolean hasLeft;

    /** The last object of somebody else's that the bubble let it steer, as it lets a daemon. */
    @Nullable
    UUID lastBorrowed;

    /** In the order in which they were started. */
    final List<EventHandler> handlers = new CopyOnWriteArrayList<>();

    private final Participant participant;
    private final EventPrinter events;
    private final Deque<Heard> heard = new ArrayDeque<>(0);
    private boolean listening;

    /** Why its last session ended. */
    private volatile Event.@Nullable Disconnected lastBreak;

    ScriptActor(Participant participant, EventPrinter events) {
        this.events = events;
        this.participant = participant;
    }

    public Participant participant() {
        return participant;
    }

    public String name() {
        return participant.identifier();
    }

    void listen(boolean wanted) {
        if (wanted && !listening) {
            participant.addListener(this);
        } else if (!wanted) {
            participant.removeListener(this);
        }
        listening = wanted;
    }

    @Override
    public void onMovement(UUID objectId, Pose pose) {
        events.moved(participant, objectId, pose);
    }

    @Override
    public void onEvent(Event event) {
        events.perceived(participant, event);
        if (event instanceof Event.Disconnected broken) {
            lastBreak = broken;
        } else if (event instanceof Event.Joined) {
            lastBreak = null;
        } else if (event instanceof Event.Acted acted) {
            Mxp.ActionEvent action = acted.action();
            remember(new Heard(
                    false,
                    action.name(),
                    ObjectText.name(participant, action.sourceObjectId()),
                    ObjectText.payload(action.payload())));
        } else if (event instanceof Event.Interacted asked) {
            Interaction what = asked.interaction();
            remember(new Heard(
                    true,
                    what.name(),
                    ObjectText.name(participant, what.sourceObjectId()),
                    ObjectText.payload(what.payload())));
        }
        boolean handled = !handlers.isEmpty()
                && Stimulus.of(participant, event).map(this::offer).orElse(false);
        if (!handled && event instanceof Event.Interacted asked) {
            answer(asked, standingReply(asked, Failure.UNSUPPORTED));
        }
    }

    /** An interaction has one answer, so only the first handler that wants it gets it. */
    private boolean offer(Stimulus stimulus) {
        boolean taken = false;
        for (EventHandler handler : handlers) {
            if (!taken || stimulus.kind() != Stimulus.Kind.INTERACT) {
                taken |= handler.offer(stimulus);
            }
        }
        return taken;
    }

    /** What {@code answer} has said for such interactions, or else no text and this code. */
    Reply standingReply(Event.Interacted asked, int failureCode) {
        return replies.getOrDefault(
                asked.interaction().name(), replies.getOrDefault(ANY_INTERACTION, new Reply(failureCode, "")));
    }

    static void answer(Event.Interacted asked, Reply reply) {
        asked.answer()
                .send(
                        reply.failureCode(),
                        asked.interaction().name(),
                        reply.text().isEmpty() ? Payload.NONE : Payload.text(reply.text()));
    }

    @Override
    public void onLost(Snapshot object, String reason) {
        own.values().remove(object.id());
        events.warn(participant, ObjectText.name(object) + " is lost: " + reason);
    }

    @Override
    public void onRefused(String reason) {
        events.warn(participant, "the bubble refused a message: " + reason);
    }

    /** Throws if its session has been ended and it has no new one. Being between two bubbles is no such case. */
    void requireConnected() {
        Event.Disconnected broken = lastBreak;
        if (broken != null && !participant.isConnected()) {
            throw new BadInputException(
                    name() + " is no longer in " + broken.bubble().name() + ": " + broken.reason());
        }
    }

    private synchronized void remember(Heard latest) {
        if (heard.size() == REMEMBERED) {
            heard.remove();
        }
        heard.add(latest);
    }

    /** Takes the oldest match, so that one event meets one expectation. */
    public synchronized boolean take(Predicate<Heard> wanted) {
        return heard.stream().filter(wanted).findFirst().map(heard::remove).orElse(false);
    }
}
