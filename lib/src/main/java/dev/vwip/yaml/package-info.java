/** YAML files whose mistakes are reported by line. */
package dev.vwip.yaml;
