/** The test kit for authors of plugins: bubbles and participants in virtual time. Start with {@link VirtualWorld}. */
package dev.vwip.simulation;
