/**
 * BLAT, the format of meshes and animations. {@link Blat} reads it, {@link Packer} packs it, and {@link ModelImporter}
 * converts other formats to it. The sub-packages are internal.
 */
package dev.vwip.blat;
