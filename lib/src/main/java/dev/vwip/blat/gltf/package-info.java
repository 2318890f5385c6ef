/** Writes a model as binary glTF 2.0. */
package dev.vwip.blat.gltf;
