/** Runs metadata systems in order, and keeps their failures from the bubble. */
package dev.vwip.metadata.dispatch;
