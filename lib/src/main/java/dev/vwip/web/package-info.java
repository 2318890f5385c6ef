/**
 * A bubble's pages, and the client that fetches its assets.
 *
 * <p>It is internal, and may change in any release.
 */
package dev.vwip.web;
