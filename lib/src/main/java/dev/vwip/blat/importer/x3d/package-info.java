/** Rewrites X3D in the nodes that Assimp reads soundly, and reads the units and animation that it ignores. */
package dev.vwip.blat.importer.x3d;
