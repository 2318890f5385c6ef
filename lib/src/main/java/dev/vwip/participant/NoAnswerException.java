package dev.vwip.participant;

import java.io.IOException;

/** A request was not answered in time, or its connection ended first. It may still have taken effect. */
public final class NoAnswerException extends IOException {
    public NoAnswerException(String message) {
        super(message);
    }
}
