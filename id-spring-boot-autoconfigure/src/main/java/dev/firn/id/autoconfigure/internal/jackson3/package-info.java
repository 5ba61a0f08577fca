/**
 * Ids in Jackson 3. It shares no type with Jackson 2, so {@code jackson2} mirrors this
 * package.
 */
@NullMarked
package dev.firn.id.autoconfigure.internal.jackson3;

import org.jspecify.annotations.NullMarked;
