package dev.vwip.blat;

/** A line and a column of a document, both counted from 1. */
record Place(int line, int column) {}
