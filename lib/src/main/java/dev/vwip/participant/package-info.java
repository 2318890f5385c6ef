/**
 * The client. A {@link Participant} joins a bubble, acts in it and keeps a view of its world.
 *
 * <p>Its sub-packages are internal. Each imports only those before it: {@code callback}, {@code connection}, {@code
 * view}, {@code owned}.
 */
package dev.vwip.participant;
