/** Text to a tree of XML elements, with the place of each and the findings about them. */
package dev.vwip.schema.syntax;
