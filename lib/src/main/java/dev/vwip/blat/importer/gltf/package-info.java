/** Rewrites a glTF document into the part of glTF that Assimp reads rightly, and names what BLAT cannot hold. */
package dev.vwip.blat.importer.gltf;
