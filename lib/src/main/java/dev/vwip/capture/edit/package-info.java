/** A capture made from another: a span that stands alone, or a copy that can be shared. */
package dev.vwip.capture.edit;
