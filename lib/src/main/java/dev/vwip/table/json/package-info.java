/** Values to and from JSON, and from what a person types. */
package dev.vwip.table.json;
