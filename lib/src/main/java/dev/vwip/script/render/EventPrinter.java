package dev.vwip.script.render;

import static dev.vwip.io.text.Plural.counted;

import dev.vwip.participant.Event;
import dev.vwip.participant.Participant;
import dev.vwip.script.ScriptHost;
import dev.vwip.script.Tone;
import dev.vwip.script.render.EventFilter.Topic;
import dev.vwip.script.syntax.Literals;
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
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Prints what participants perceive. Past a number of lines a second it only counts, and then gives the count. */
public final class EventPrinter {
    private static final long WINDOW_NANOS = 1_000_000_000;

    private record Echo(Participant viewer, UUID objectId, long untilNanos) {}

    public volatile EventFilter watch = EventFilter.DEFAULT;

    private final ScriptHost host;
    private final BiConsumer<Tone, String> output;
    private final Function<Participant, String> label;
    private final Map<Topic, Long> counts = new EnumMap<>(Topic.class);

    /** Topics that were over the limit in the last window. They get no lines until the flood has ebbed. */
    private final Set<Topic> flooding = EnumSet.noneOf(Topic.class);

    private final Map<Topic, Long> unprinted = new EnumMap<>(Topic.class);
    private final Deque<Echo> echoes = new ArrayDeque<>(0);
    private boolean windowOpen;

    public EventPrinter(ScriptHost host, BiConsumer<Tone, String> output, Function<Participant, String> label) {
        this.host = host;
        this.output = output;
        this.label = label;
    }

    /** A command reports its own change, so the event that comes back for it is not printed. */
    public void expectEcho(Participant viewer, UUID objectId) {
        if (host.prints()) {
            synchronized (this) {
                forgetOldEchoes();
                echoes.add(new Echo(viewer, objectId, host.nowNanos() + WINDOW_NANOS));
            }
        }
    }

    private synchronized boolean isEcho(Participant viewer, Snapshot object) {
        forgetOldEchoes();
        return echoes.stream()
                .filter(echo -> echo.viewer().equals(viewer) && echo.objectId().equals(object.id()))
                .findFirst()
                .map(echoes::remove)
                .orElse(false);
    }

    private void forgetOldEchoes() {
        while (!echoes.isEmpty() && echoes.peek().untilNanos() < host.nowNanos()) {
            echoes.remove();
        }
    }

    public void moved(Participant viewer, UUID objectId, Pose pose) {
        if (watch.topics().contains(Topic.MOVE) && host.prints() && !viewer.owns(objectId)) {
            Vec3 to = pose.location();
            tell(viewer, Topic.MOVE, ObjectText.name(viewer, objectId), () -> "moved to " + Literals.point(to));
        }
    }

    public void perceived(Participant viewer, Event event) {
        if (!host.prints()) {
            return;
        }
        if (event instanceof Event.Appeared seen && !viewer.owns(seen.object().id())) {
            tell(
                    viewer,
                    Topic.APPEAR,
                    ObjectText.name(seen.object()),
                    () -> "appeared at " + Literals.point(seen.object().location()));
        } else if (event instanceof Event.Modified changed && !isEcho(viewer, changed.object())) {
            tell(viewer, Topic.CHANGE, ObjectText.name(changed.before()), () -> ObjectText.ofChange(changed));
        } else if (event instanceof Event.Disappeared gone && !isEcho(viewer, gone.object())) {
            tell(
                    viewer,
                    Topic.DISAPPEAR,
                    ObjectText.name(gone.object()),
                    () -> gone.ejected() ? "was ejected" : "is out of view");
        } else if (event instanceof Event.Acted acted
                && !viewer.owns(acted.action().sourceObjectId())) {
            acted(viewer, acted);
        } else if (event instanceof Event.Interacted asked) {
            asked(viewer, asked.interaction());
        } else {
            travelled(viewer, event);
        }
    }

    private void acted(Participant viewer, Event.Acted acted) {
        Mxp.ActionEvent action = acted.action();
        boolean chat = acted.chat().isPresent();
        tell(
                viewer,
                chat ? Topic.SAY : Topic.ACT,
                ObjectText.name(viewer, action.sourceObjectId()),
                () -> Literals.words(chat ? "says:" : "acts: " + action.name(), ObjectText.payload(action.payload())));
    }

    private void asked(Participant viewer, Interaction asked) {
        String target = ObjectText.name(viewer, asked.targetObjectId());
        tell(
                viewer,
                Topic.INTERACT,
                ObjectText.name(viewer, asked.sourceObjectId()),
                () -> Literals.words("asks " + target + ":", asked.name(), ObjectText.payload(asked.payload())));
    }

    private void travelled(Participant viewer, Event event) {
        if (event instanceof Event.HandedOver handed) {
            tell(
                    viewer,
                    Topic.HANDOVER,
                    ObjectText.name(handed.object()),
                    () -> "was handed to " + handed.target().name());
        } else if (event instanceof Event.Joined joined) {
            tell(
                    viewer,
                    Topic.CONNECTION,
                    viewer.identifier(),
                    () -> "joined " + joined.bubble().name());
        } else if (event instanceof Event.Disconnected lost) {
            String what = "lost " + lost.bubble().name() + ": " + lost.reason();
            if (!tell(viewer, Topic.CONNECTION, viewer.identifier(), () -> what)) {
                warn(viewer, viewer.identifier() + " " + what);
            }
        }
    }

    /** Prints a line that no filter holds back. */
    public void warn(Participant viewer, String line) {
        host.execute(() -> output.accept(Tone.PROBLEM, label.apply(viewer) + line));
    }

    /** Returns whether it is printed. */
    private boolean tell(Participant viewer, Topic topic, String subject, Supplier<String> what) {
        EventFilter filter = watch;
        boolean wanted = filter.passes(topic, subject, viewer.identifier()) && hasRoom(topic, filter.limit());
        if (wanted) {
            String start = label.apply(viewer) + subject + " ";
            host.execute(() -> output.accept(topic == Topic.SAY ? Tone.CHAT : Tone.EVENT, start + what.get()));
        }
        return wanted;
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
    public void summarise() {
        String summary = closeWindow();
        if (!summary.isEmpty()) {
            output.accept(Tone.EVENT, "... and " + summary);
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
