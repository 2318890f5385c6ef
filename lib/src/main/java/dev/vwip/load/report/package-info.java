/** Measurements to a verdict, and to text, JSON and HTML; JSON back to measurements. */
package dev.vwip.load.report;
