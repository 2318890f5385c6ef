package dev.vwip.io;

/** Data that vwip cannot accept. The message is complete, and is written for the person who supplied the data. */
public class BadInputException extends RuntimeException {
    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
