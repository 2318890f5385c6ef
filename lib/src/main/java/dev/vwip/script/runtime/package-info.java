/** Runs statements in a host's tasks: sequences, loops, jobs, variables and participants. */
package dev.vwip.script.runtime;
