/**
 * Finds generating annotations that no integration will act on. Of the packages beside
 * it, it uses only {@code binding}.
 */
@NullMarked
package dev.firn.id.autoconfigure.internal.mapping;

import org.jspecify.annotations.NullMarked;
