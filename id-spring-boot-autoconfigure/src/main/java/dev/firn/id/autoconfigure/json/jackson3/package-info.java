/**
 * Ids in Jackson 3. It shares no type with Jackson 2, so {@code jackson2} mirrors this
 * package.
 */
@NullMarked
package dev.firn.id.autoconfigure.json.jackson3;

import org.jspecify.annotations.NullMarked;
