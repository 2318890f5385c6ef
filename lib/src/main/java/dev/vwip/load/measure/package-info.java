/** What bots sent, set against what they received: counts, times and their course. */
package dev.vwip.load.measure;
