/** Objects across borders: shows those of neighbours, takes them in, and hands ours over. */
package dev.vwip.bubble.federation;
