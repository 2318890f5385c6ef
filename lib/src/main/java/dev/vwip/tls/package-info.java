/**
 * Certificates and keys from PEM files, and whose certificates are believed. The JDK does the checking; this says why one failed.
 *
 * <p>It is internal, and may change in any release.
 */
package dev.vwip.tls;
