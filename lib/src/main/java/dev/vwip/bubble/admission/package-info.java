/** Lets participants and neighbours in, and clears up after them. */
package dev.vwip.bubble.admission;
