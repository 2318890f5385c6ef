/**
 * MXP as it is sent: messages, and the values in them.
 *
 * <p>{@link MessageType#layout} is public only for vwip's other packages. It is internal, and may change in any release.
 */
package dev.vwip.wire;
