/** Draws one pose of a model as a picture, with no display. */
package dev.vwip.blat.render;
