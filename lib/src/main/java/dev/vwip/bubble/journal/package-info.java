/** Gathers what must outlive the bubble into commits, and takes it back if one fails. */
package dev.vwip.bubble.journal;
