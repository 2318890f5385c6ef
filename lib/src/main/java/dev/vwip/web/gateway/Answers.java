package dev.vwip.web.gateway;

import dev.vwip.io.BadInputException;
import dev.vwip.participant.Event;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Payload;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;

/** How one user answers interactions: each by its number, or all of a name with a standing answer, as in the shell. */
final class Answers {
    private static final int MAX_WAITING = 256;
    private static final int MAX_STANDING = 16;

    private record Verdict(int code, Payload payload) {}

    private record Asked(String name, Event.Answer answer) {
        void give(Verdict verdict) {
            answer.send(verdict.code(), name, verdict.payload());
        }
    }

    private final TreeMap<Long, Asked> waiting = new TreeMap<>();

    /** By the interaction's name; the empty one stands for any. */
    private final Map<String, Verdict> standing = new HashMap<>(0);

    private long lastNumber;

    /** Gives a standing answer, or else returns the number by which the user is to answer. */
    OptionalLong take(Event.Interacted event) {
        Asked asked = new Asked(event.interaction().name(), event.answer());
        Verdict verdict = standing.getOrDefault(asked.name(), standing.get(""));
        if (verdict != null) {
            asked.give(verdict);
            return OptionalLong.empty();
        }
        if (waiting.size() >= MAX_WAITING) {
            waiting.pollFirstEntry();
        }
        waiting.put(++lastNumber, asked);
        return OptionalLong.of(lastNumber);
    }

    /** The op {@code answer}. */
    void answer(GatewayRequest request) {
        Verdict verdict = new Verdict(
                request.flag("refuse") ? Failure.UNAUTHORIZED : Failure.NONE,
                request.payload().orElse(Payload.NONE));
        Optional<Long> number = request.find("interaction", GatewayRequest::serial);
        if (number.isPresent()) {
            request.finish();
            Optional.ofNullable(waiting.remove(number.get()))
                    .orElseThrow(() -> new BadInputException("interaction: none of this number waits for an answer"))
                    .give(verdict);
            return;
        }
        String name = request.find("to", GatewayRequest.shortText(GatewayRequest.NAME_BYTES))
                .orElse("");
        request.finish();
        if (standing.size() >= MAX_STANDING && !standing.containsKey(name)) {
            throw new BadInputException("to: there are at most " + MAX_STANDING + " standing answers");
        }
        standing.put(name, verdict);
    }
}
