package dev.vwip.script;

import static dev.vwip.io.Plural.counted;

import dev.vwip.io.Printable;
import dev.vwip.participant.Event;
import dev.vwip.script.Watch.Topic;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Prints what participants perceive. Past a number of lines a second it only counts, and then gives the count. */
final class Narrator {
    private static final long WINDOW_NANOS = 1_000_000_000;

    private record Echo(Actor actor, UUID objectId, long untilNanos) {}

    volatile Watch watch = Watch.DEFAULT;

    private final ScriptHost host;
    private final Function<Actor, String> label;
    private final Map<Topic, Long> counts = new EnumMap<>(Topic.class);

    /** Topics that were over the limit in the last window. They get no lines until the flood has ebbed. */
    private final Set<Topic> flooding = EnumSet.noneOf(Topic.class);

    private final Map<Topic, Long> unprinted = new EnumMap<>(Topic.class);
    private final Deque<Echo> echoes = new ArrayDeque<>(0);
    private boolean windowOpen;

    Narrator(ScriptHost host, Function<Actor, String> label) {
        this.host = host;
        this.label = label;
    }

    /** A command reports its own change, so the event that comes back for it is not printed. */
    void expectEcho(Actor actor, UUID objectId) {
        if (host.prints()) {
            synchronized (this) {
                forgetOldEchoes();
                echoes.add(new Echo(actor, objectId, host.nowNanos() + WINDOW_NANOS));
            }
        }
    }

    private synchronized boolean isEcho(Actor actor, Snapshot object) {
        forgetOldEchoes();
        return echoes.stream()
                .filter(echo -> echo.actor().equals(actor) && echo.objectId().equals(object.id()))
                .findFirst()
                .map(echoes::remove)
                .orElse(false);
    }

    private void forgetOldEchoes() {
        while (!echoes.isEmpty() && echoes.peek().untilNanos() < host.nowNanos()) {
            echoes.remove();
        }
    }

    void moved(Actor actor, UUID objectId, Pose pose) {
        if (watch.topics().contains(Topic.MOVE)
                && host.prints()
                && !actor.participant().owns(objectId)) {
            Vec3 to = pose.location();
            tell(actor, Topic.MOVE, actor.nameOf(objectId), () -> "moved to " + Texts.point(to));
        }
    }

    void perceived(Actor actor, Event event) {
        if (!host.prints()) {
            return;
        }
        if (event instanceof Event.Appeared seen
                && !actor.participant().owns(seen.object().id())) {
            tell(
                    actor,
                    Topic.APPEAR,
                    Texts.name(seen.object()),
                    () -> "appeared at " + Texts.point(seen.object().location()));
        } else if (event instanceof Event.Modified changed && !isEcho(actor, changed.object())) {
            tell(actor, Topic.CHANGE, Texts.name(changed.before()), () -> Description.ofChange(changed));
        } else if (event instanceof Event.Disappeared gone && !isEcho(actor, gone.object())) {
            tell(
                    actor,
                    Topic.DISAPPEAR,
                    Texts.name(gone.object()),
                    () -> gone.ejected() ? "was ejected" : "is out of view");
        } else if (event instanceof Event.Acted acted
                && !actor.participant().owns(acted.action().sourceObjectId())) {
            acted(actor, acted);
        } else if (event instanceof Event.Interacted asked) {
            asked(actor, asked.interaction());
        } else {
            travelled(actor, event);
        }
    }

    private void acted(Actor actor, Event.Acted acted) {
        Mxp.ActionEvent action = acted.action();
        boolean chat = acted.chat().isPresent();
        tell(
                actor,
                chat ? Topic.SAY : Topic.ACT,
                actor.nameOf(action.sourceObjectId()),
                () -> Texts.words(chat ? "says:" : "acts: " + action.name(), Texts.payload(action.payload())));
    }

    private void asked(Actor actor, Interaction asked) {
        String target = actor.nameOf(asked.targetObjectId());
        tell(
                actor,
                Topic.INTERACT,
                actor.nameOf(asked.sourceObjectId()),
                () -> Texts.words("asks " + target + ":", asked.name(), Texts.payload(asked.payload())));
    }

    private void travelled(Actor actor, Event event) {
        if (event instanceof Event.HandedOver handed) {
            tell(
                    actor,
                    Topic.HANDOVER,
                    Texts.name(handed.object()),
                    () -> "was handed to " + handed.target().name());
        } else if (event instanceof Event.Joined joined) {
            tell(
                    actor,
                    Topic.CONNECTION,
                    actor.name(),
                    () -> "joined " + joined.bubble().name());
        } else if (event instanceof Event.Disconnected lost) {
            tell(
                    actor,
                    Topic.CONNECTION,
                    actor.name(),
                    () -> "lost " + lost.bubble().name() + ": " + lost.reason());
        }
    }

    private void tell(Actor actor, Topic topic, String subject, Supplier<String> what) {
        Watch filter = watch;
        if (filter.passes(topic, subject, actor.name()) && hasRoom(topic, filter.limit())) {
            String start = label.apply(actor) + subject + " ";
            host.execute(() ->
                    host.print(topic == Topic.SAY ? Tone.CHAT : Tone.EVENT, Printable.escape(start + what.get())));
        }
    }

    private synchronized boolean hasRoom(Topic topic, long limit) {
        openWindow();
        boolean room = counts.merge(topic, 1L, Long::sum) <= limit && !flooding.contains(topic);
        if (!room) {
            unprinted.merge(topic, 1L, Long::sum);
        }
        return room;
    }

    private void openWindow() {
        if (!windowOpen) {
            windowOpen = true;
            host.schedule(host.nowNanos() + WINDOW_NANOS, this::summarise);
        }
    }

    /** Prints how many events were not printed since the last time. */
    void summarise() {
        String summary = closeWindow();
        if (!summary.isEmpty()) {
            host.print(Tone.EVENT, "... and " + summary);
        }
    }

    private synchronized String closeWindow() {
        String summary = unprinted.entrySet().stream()
                .map(entry -> counted(entry.getValue(), "more " + entry.getKey().noun))
                .collect(Collectors.joining(", "));
        flooding.clear();
        counts.entrySet().stream()
                .filter(entry -> entry.getValue() > watch.limit())
                .forEach(entry -> flooding.add(entry.getKey()));
        counts.clear();
        unprinted.clear();
        windowOpen = false;
        if (!flooding.isEmpty()) {
            openWindow();
        }
        return summary;
    }
}
