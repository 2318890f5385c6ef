/** Suggests the word that somebody probably meant. */
package dev.vwip.diagnostic.spelling;
