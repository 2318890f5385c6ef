/** What every back end works from and with: the outline of a schema, identifiers, and indented text. */
package dev.vwip.generate.outline;
