/** The changes from one payload to another: finding them, reading them, and making them. */
package dev.vwip.table.delta;
