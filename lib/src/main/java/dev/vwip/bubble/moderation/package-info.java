/** Throws participants out, and keeps them out. */
package dev.vwip.bubble.moderation;
