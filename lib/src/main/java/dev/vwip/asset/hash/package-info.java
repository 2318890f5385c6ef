/** The hash by which an asset is known, and how it is written. */
package dev.vwip.asset.hash;
