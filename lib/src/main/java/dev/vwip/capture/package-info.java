/**
 * Captures of MXP traffic. {@link CaptureReader} decodes them, and {@link CaptureEncoder}, {@link CaptureWriter} and
 * {@link RecordingProxy} make them.
 */
package dev.vwip.capture;
