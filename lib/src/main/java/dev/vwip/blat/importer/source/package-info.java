/** What the source formats share: the steps of a repair, the warnings, names, and XML as a tree. */
package dev.vwip.blat.importer.source;
