/** MXP as it is sent: messages, and the values in them. */
package dev.vwip.wire;
