package dev.vwip.blat.xml;

/** A line and a column of a document, both counted from 1. */
record LineAndColumn(int line, int column) {}
