package dev.vwip.rules;

/** Thrown by a {@link Rule} to refuse a request. The reason reaches the sender. */
public final class RuleRefusal extends RuntimeException {
    /** Creates a refusal, with a reason for people to read. */
    public RuleRefusal(String reason) {
        super(reason, null, false, false);
    }
}
