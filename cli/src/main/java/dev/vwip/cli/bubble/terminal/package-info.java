/** How a shell reads its lines and shows its output, on a terminal or in a pipe. */
package dev.vwip.cli.bubble.terminal;
