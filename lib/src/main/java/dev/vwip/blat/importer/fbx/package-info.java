/** Reads the bind matrices and scale inheritance that Assimp drops from FBX, and corrects its scene with them. */
package dev.vwip.blat.importer.fbx;
