/** A scenario's members as participants that join, act and leave on time. */
package dev.vwip.load.bots;
