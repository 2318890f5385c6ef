/**
 * A model in memory, which every other stage reads or builds: its scene graph, its poses, its textures and its limits.
 */
package dev.vwip.blat.model;
