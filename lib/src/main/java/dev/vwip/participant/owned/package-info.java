/** The objects that a participant owns, kept alive across breaks, restarts and borders. Internal. */
package dev.vwip.participant.owned;
