/** The changes between two versions of a schema, and whom each breaks. */
package dev.vwip.schema.compat;
