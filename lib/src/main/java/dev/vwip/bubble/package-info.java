/**
 * The server. A {@link Bubble} turns messages into changes of its world, and changes into events. A message passes
 * through the internal stages in this order: admission, requests, authority, federation, objects, fanout, peer and dialect.
 * {@code Storage}, {@code Row} and {@code BubbleConfig.storage} are internal too.
 */
package dev.vwip.bubble;
