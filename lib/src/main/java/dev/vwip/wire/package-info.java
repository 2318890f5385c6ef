/**
 * MXP as it is sent: packets, frames, messages, and the values in them.
 *
 * <p>{@link Bytes}, {@link Field}, {@link MovementPacker}, {@link PackedMovements}, {@link PacketReader} and
 * {@link Packets} are public only for vwip's other packages. They are internal, and may change in any release. So may
 * {@link MessageType#layout}.
 */
package dev.vwip.wire;
