/**
 * What today's schema files were at git revisions. {@link dev.vwip.schema.git.GitHistory} is the way in; git's exit
 * status and plumbing output are all that is interpreted.
 */
package dev.vwip.schema.git;
