/**
 * Reads the {@code firn} properties as people type them, and words the failure report.
 */
@NullMarked
package dev.firn.id.autoconfigure.properties;

import org.jspecify.annotations.NullMarked;
