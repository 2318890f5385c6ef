/** Drives nodes in virtual time. */
package dev.vwip.simulation.hosts;
