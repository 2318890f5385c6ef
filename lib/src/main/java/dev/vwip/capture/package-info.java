/**
 * Captures of MXP traffic. {@link CaptureReader} decodes them, and {@link CaptureEncoder}, {@link CaptureWriter} and
 * {@link RecordingProxy} make them. The sub-packages are the stages behind these, and are internal.
 */
package dev.vwip.capture;
