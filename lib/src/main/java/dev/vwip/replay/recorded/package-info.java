/** The first stage of a replay: a capture sorted into bubbles, their participants, and the steps that each took. */
package dev.vwip.replay.recorded;
