package dev.vwip.capture.ip;

import dev.vwip.capture.Endpoint;
import org.jspecify.annotations.Nullable;

/** One direction between two endpoints, and a number that tells things on it apart, such as a session id. */
public record FlowKey(Endpoint from, Endpoint to, int number) implements Comparable<FlowKey> {
    public FlowKey reversed(int otherNumber) {
        return new FlowKey(to, from, otherNumber);
    }

    /** Keeps a hash map quick even where a capture's addresses were chosen to collide. */
    @Override
    public int compareTo(FlowKey other) {
        int order = from.equals(other.from) ? to.compareTo(other.to) : from.compareTo(other.from);
        return order != 0 ? order : Integer.compare(number, other.number);
    }

    // Written out for the same reason as Endpoint's.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FlowKey that && number == that.number && from.equals(that.from) && to.equals(that.to);
    }

    @Override
    public int hashCode() {
        return (from.hashCode() * 0x9e3779b1 + to.hashCode()) * 0x85ebca6b + number;
    }
}
