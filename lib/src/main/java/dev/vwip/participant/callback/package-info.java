/** What a participant owes its user: events for the listeners, and the outcome of every call. Internal. */
package dev.vwip.participant.callback;
