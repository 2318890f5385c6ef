/** Calls Assimp, and copies its scene out of native memory into a scene graph. */
package dev.vwip.blat.importer.assimp;
