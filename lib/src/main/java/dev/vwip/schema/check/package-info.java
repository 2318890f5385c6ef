/** The tree of elements to the model, by the rules of the language. */
package dev.vwip.schema.check;
