/** The error in what people supply. */
package dev.vwip.io;
