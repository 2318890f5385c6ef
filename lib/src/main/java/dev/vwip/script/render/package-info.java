/** Objects, events and the map as lines of text. */
package dev.vwip.script.render;
