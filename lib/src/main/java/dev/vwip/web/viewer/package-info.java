/**
 * The viewer's server side: its files, meshes as glTF, and the answers to its questions about a capture.
 *
 * <p>It is internal, and may change in any release.
 */
package dev.vwip.web.viewer;
