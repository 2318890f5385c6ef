/** The server. A {@link Bubble} turns messages into changes of its world, and changes into events. */
package dev.vwip.bubble;
