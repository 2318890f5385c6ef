/** YAML files whose mistakes are reported by line. */
@NullMarked
package dev.vwip.yaml;

import org.jspecify.annotations.NullMarked;
