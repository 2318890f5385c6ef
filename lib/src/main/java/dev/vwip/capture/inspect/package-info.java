/** Questions put to a history: the world at a moment, where a view was wrong, and how two recordings differ. */
package dev.vwip.capture.inspect;
