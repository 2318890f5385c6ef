/** The second stage of a replay: the recorded steps taken at a live bubble, and its answers held against the recording. */
package dev.vwip.replay.live;
