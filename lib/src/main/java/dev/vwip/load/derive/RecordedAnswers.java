package dev.vwip.load.derive;

import dev.vwip.script.syntax.Literals;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Mxp;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The answers that one participant gave to interactions, as handlers that give them again in the same order. */
final class RecordedAnswers {
    private static final int MAX_HANDLERS = 100;
    private static final int MAX_UNANSWERED = 1000;
    private static final int MAX_CHARACTERS = 500;

    private record Streak(String answer, long times) {}

    private final Map<String, List<Streak>> byName = new LinkedHashMap<>();
    private final Map<Integer, String> namesAsked = new LinkedHashMap<>();
    private int handlers;

    void asked(int requestId, Interaction interaction) {
        namesAsked.put(requestId, interaction.name());
        if (namesAsked.size() > MAX_UNANSWERED) {
            namesAsked.remove(namesAsked.keySet().iterator().next());
        }
    }

    /** Whether there was room for it. An answer may have another name than its question. */
    boolean add(Mxp.InteractResponse response) {
        String name = Objects.requireNonNullElse(
                namesAsked.remove(response.requestId()), response.interaction().name());
        String text = response.interaction().payload().asText().orElse("");
        String answer = Literals.words(
                "answer",
                text.isEmpty() ? "" : Wording.word(text),
                response.failureCode() == Failure.NONE ? "" : "--refuse");
        List<Streak> streaks = byName.getOrDefault(name, List.of());
        int last = streaks.size() - 1;
        if (last >= 0 && streaks.get(last).answer().equals(answer)) {
            streaks.set(last, new Streak(answer, streaks.get(last).times() + 1));
        } else if (handlers < MAX_HANDLERS && answer.length() <= MAX_CHARACTERS && Transcript.isWritable(name)) {
            handlers++;
            byName.computeIfAbsent(name, first -> new ArrayList<>()).add(new Streak(answer, 1));
        } else {
            return false;
        }
        return true;
    }

    /** The last answer of each name stays. */
    List<String> lines() {
        List<String> lines = new ArrayList<>();
        byName.forEach((name, streaks) -> {
            for (int i = 0; i < streaks.size(); i++) {
                Streak streak = streaks.get(i);
                String times = i == streaks.size() - 1 ? "" : "--times " + streak.times();
                lines.add(Literals.words("on interact --action", Wording.word(name), times, streak.answer()));
            }
        });
        return lines;
    }
}
