package dev.vwip.rules;

/** A task that waits for its time. */
public interface RuleTimer {
    /** Keeps the task from running again. Like any change, this counts only if the request at hand is carried out. */
    void cancel();
}
