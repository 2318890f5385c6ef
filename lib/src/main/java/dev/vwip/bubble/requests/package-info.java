/** Carries out what participants and neighbours ask. */
package dev.vwip.bubble.requests;
