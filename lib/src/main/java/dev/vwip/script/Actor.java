package dev.vwip.script;

import dev.vwip.participant.Event;
import dev.vwip.participant.Participant;
import dev.vwip.participant.ParticipantListener;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** A participant, and what a script keeps about it. */
final class Actor implements ParticipantListener {
    /** How many things heard are kept for {@code expect}, which may be reached after they have happened. */
    static final int REMEMBERED = 256;

    /** Something said, done or asked. */
    record Heard(boolean interaction, String name, String from, String text) {}

    /** How to answer an interaction. */
    record Reply(int failureCode, String text) {}

    static final String ANY_INTERACTION = "";

    /** The objects that it injected, by name. */
    final Map<String, UUID> own = new ConcurrentHashMap<>(2);

    /** By the name of the interaction. */
    final Map<String, Reply> replies = new ConcurrentHashMap<>(2);

    boolean hasLeft;

    private final Participant participant;
    private final Narrator narrator;
    private final Deque<Heard> heard = new ArrayDeque<>(0);
    private boolean listening;

    Actor(Participant participant, Narrator narrator) {
        this.narrator = narrator;
        this.participant = participant;
    }

    Participant participant() {
        return participant;
    }

    String name() {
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
        narrator.moved(this, objectId, pose);
    }

    @Override
    public void onEvent(Event event) {
        narrator.perceived(this, event);
        if (event instanceof Event.Acted acted) {
            Mxp.ActionEvent action = acted.action();
            remember(new Heard(false, action.name(), nameOf(action.sourceObjectId()), Texts.payload(action.payload())));
        } else if (event instanceof Event.Interacted asked) {
            Interaction what = asked.interaction();
            remember(new Heard(true, what.name(), nameOf(what.sourceObjectId()), Texts.payload(what.payload())));
            Reply reply = replies.getOrDefault(
                    what.name(), replies.getOrDefault(ANY_INTERACTION, new Reply(Failure.UNSUPPORTED, "")));
            asked.answer()
                    .send(
                            reply.failureCode(),
                            what.name(),
                            reply.text().isEmpty() ? Payload.NONE : Payload.text(reply.text()));
        }
    }

    /** What to call an object, in view or not. */
    String nameOf(UUID objectId) {
        return participant
                .find(objectId)
                .map(Texts::name)
                .orElseGet(() -> objectId.equals(Ids.NIL) ? "someone" : Texts.shortId(objectId));
    }

    private synchronized void remember(Heard latest) {
        if (heard.size() == REMEMBERED) {
            heard.remove();
        }
        heard.add(latest);
    }

    /** Takes the oldest match, so that one event meets one expectation. */
    synchronized boolean take(Predicate<Heard> wanted) {
        return heard.stream().filter(wanted).findFirst().map(heard::remove).orElse(false);
    }
}
