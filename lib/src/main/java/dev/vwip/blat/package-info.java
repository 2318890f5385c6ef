/**
 * BLAT, the format of meshes and animations. {@link Blat} reads it, {@link Packer} packs it, and {@link ModelImporter}
 * converts other formats to it.
 */
package dev.vwip.blat;
