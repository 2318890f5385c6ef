/** UDP datagrams to whole MXP messages, which {@link CaptureDecoder} hands to a {@link MessageSink} as views of the bytes. Also what sinks share: layouts, names, tables and the filter. */
package dev.vwip.capture.decode;
