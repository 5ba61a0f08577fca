/** Finds the application's typed ids, for the integrations that must know them ahead. */
@NullMarked
package dev.firn.id.autoconfigure.typed;

import org.jspecify.annotations.NullMarked;
