package dev.vwip.capture.file;

import dev.vwip.io.BadInputException;

/** A capture file cannot be read any further. What came before this point was good. */
public final class DamagedCaptureException extends BadInputException {
    DamagedCaptureException(String message) {
        super(message);
    }
}
