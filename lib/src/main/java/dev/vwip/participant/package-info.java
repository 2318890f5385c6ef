/** The client. A {@link Participant} joins a bubble, acts in it and keeps a view of its world. */
package dev.vwip.participant;
