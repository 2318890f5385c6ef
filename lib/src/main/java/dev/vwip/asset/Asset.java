package dev.vwip.asset;

import java.nio.file.Path;

/**
 * A file of an {@link AssetStore}, as it was when it was found.
 *
 * @param sha256 64 lower-case hexadecimal digits
 * @param size in bytes
 * @param file its real path, inside the store's directory
 */
public record Asset(String sha256, long size, Path file) {}
