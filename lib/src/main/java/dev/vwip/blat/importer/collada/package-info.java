/** Repairs the skins and clips of COLLADA before Assimp reads it. */
package dev.vwip.blat.importer.collada;
