/** Schema files as they were at a git revision. */
package dev.vwip.schema.git;
