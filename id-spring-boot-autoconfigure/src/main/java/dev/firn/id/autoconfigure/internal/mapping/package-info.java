/**
 * Finds generating annotations that no integration will act on. It uses none of the
 * packages beside it.
 */
@NullMarked
package dev.firn.id.autoconfigure.internal.mapping;

import org.jspecify.annotations.NullMarked;
