/**
 * Entity schemas: {@link Validator} checks vwipschema XML, {@link Compatibility} compares versions, and {@link Schema}
 * is the checked model.
 */
package dev.vwip.schema;
