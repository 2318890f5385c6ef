/** Each command, with its signature and its action, and the checks and completions that need to know them all. */
package dev.vwip.script.commands;
