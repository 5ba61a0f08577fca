/**
 * Ids in Jackson 2. It shares no type with Jackson 3, so {@code jackson3} mirrors this
 * package.
 */
@NullMarked
package dev.firn.id.autoconfigure.json.jackson2;

import org.jspecify.annotations.NullMarked;
