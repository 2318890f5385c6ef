/** A bubble's objects, their owners, and who sees what. It knows nothing of sessions or messages. */
package dev.vwip.world.space;
