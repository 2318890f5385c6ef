/** Checks and makes every change of the world's objects. */
package dev.vwip.bubble.objects;
