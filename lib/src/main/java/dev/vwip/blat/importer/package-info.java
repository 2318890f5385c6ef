/**
 * Imports other formats. {@link dev.vwip.blat.importer.ImportPipeline} runs Assimp, and a sub-package for each format
 * repairs what Assimp misreads in it; OBJ needs none.
 */
package dev.vwip.blat.importer;
