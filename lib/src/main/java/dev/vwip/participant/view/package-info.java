/** One view of the world, merged from what each of a participant's bubbles tells. Internal. */
package dev.vwip.participant.view;
