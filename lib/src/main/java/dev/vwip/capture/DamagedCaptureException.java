package dev.vwip.capture;

import dev.vwip.io.BadInputException;

/** A capture file cannot be read any further. What came before this point was good. */
final class DamagedCaptureException extends BadInputException {
    DamagedCaptureException(String message) {
        super(message);
    }
}
